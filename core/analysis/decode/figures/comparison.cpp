#include <algorithm>

#include "analysis/decode/figure.hpp"
#include "analysis/decode/paired.hpp"
#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

/// The variants that differ from the featured one on this axis at most.
std::vector<const Outcome*> neighbours(const Sweep& sweep, std::size_t axis) {
  std::vector<const Outcome*> found;
  std::vector<std::string> names = sweep.featured.names;
  for (const Outcome& outcome : sweep.outcomes) {
    names[axis] = outcome.names[axis];
    if (outcome.names == names) {
      found.push_back(&outcome);
    }
  }
  return found;
}

std::string verdicts(const Sweep& sweep, std::span<const Outcome* const> compared, std::size_t axis) {
  const std::size_t comparisons = compared.size() - 1;
  std::vector<std::string> clauses;
  std::string method;
  for (const Outcome* other : compared) {
    const Score* score = other->score(sweep.score.test);
    const auto test =
        score != nullptr && other != &sweep.featured ? compare(sweep.score, *score, comparisons) : std::nullopt;
    if (test) {
      const double p = corrected(test->p, comparisons);
      clauses.push_back(concat(p >= significance                            ? "can't be told from "
                               : sweep.score.accuracy() > score->accuracy() ? "beats "
                                                                            : "loses to ",
                               other->names[axis], " (", percent(score->accuracy()), ", ", p_text(p), ")"));
      method = test->method;
    }
  }
  return clauses.empty()
             ? ""
             : concat(" With ", percent(sweep.score.accuracy()), ", ", key_of(sweep.featured, sweep.score.test), " ",
                      listed(clauses, clauses.size()), ". That is by ", method,
                      comparisons > 1 ? concat(", corrected for ", comparisons, " comparisons.") : ".");
}

std::vector<Block> comparison(const Sweep& sweep, const Settings& settings) {
  const std::string name = settings.text("axis");
  const auto axis = sweep.axis(name);
  const std::vector<const Outcome*> compared = axis ? neighbours(sweep, *axis) : std::vector<const Outcome*>{};
  if (compared.size() < 2) {
    return {};
  }
  Bars bars{.y = accuracy_axis(), .guides = {chance_guide(sweep.score)}};
  for (const Outcome* outcome : compared) {
    for (const Score& score : outcome->scores) {
      bars.bars.push_back(accuracy_bar(outcome->names[*axis], score.test, score));
    }
  }
  return {{.id = "comparison-" + name,
           .title = settings.has("title") ? settings.text("title") : "Accuracy by " + name,
           .caption = "Whiskers are 95 % intervals." + verdicts(sweep, compared, *axis),
           .content = std::move(bars)}};
}

const bool registered = result_figures().add(
    {.name = "comparison",
     .title = "Paired comparison",
     .help = "The featured variant beside those that differ from it on one axis, with a paired test for each.",
     .parameters = {{.name = "axis", .type = ValueType::text, .help = "The axis of the variants that is compared."},
                    {.name = "title", .type = ValueType::text, .initial = "null", .help = "The figure's title."}}},
    {.summarise = comparison});

}  // namespace
}  // namespace sulcus
