#include "analysis/decode/summary.hpp"

#include <algorithm>

#include "analysis/decode/headline.hpp"
#include "analysis/decode/scoring.hpp"
#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

void add_metrics(Results& results, const Outcome& outcome, const Score& score, const std::string& measure) {
  const std::string variant = key_of(outcome, score.test);
  const std::string key = variant.empty() ? measure : concat(variant, ".", measure);
  if (measure == "correct") {
    results.metrics.emplace_back(key, score.confusion.correct());
  } else if (measure == "confusion") {
    for (int truth = 0; truth < score.confusion.classes; ++truth) {
      for (int answer = 0; answer < score.confusion.classes; ++answer) {
        results.metrics.emplace_back(concat(key, ".", outcome.classes[truth], ".", outcome.classes[answer]),
                                     score.confusion.count(truth, answer));
      }
    }
  } else if (score.measures.contains(measure)) {
    results.metrics.emplace_back(key, score.measures.at(measure).value);
  }
}

void add_failures(Results& results, const std::vector<Outcome>& outcomes) {
  std::vector<std::string> names;
  std::string cause;
  for (const Outcome& outcome : outcomes) {
    if (!outcome.failure.empty()) {
      names.push_back(key_of(outcome));
      cause = outcome.failure;
    }
  }
  if (!names.empty()) {
    results.blocks.push_back(note("failed-variants", Section::results, "Variants without a score",
                                  concat(listed(names), " could not be run. ", cause), Note::Tone::caution));
  }
}

void add_choices(Results& results, const Outcome& featured) {
  Table table{.columns = {{.name = "Settings"}, {.name = "Chosen in", .unit = "fits", .decimals = 0}}};
  for (const auto& [settings, count] : featured.choices) {
    table.rows.push_back({settings, static_cast<double>(count)});
  }
  if (!table.rows.empty()) {
    results.blocks.push_back({.id = "search",
                              .title = "What the search chose",
                              .caption = "Each fit chose its own settings, from its training trials alone.",
                              .content = std::move(table)});
  }
}

}  // namespace

std::vector<Parameter> summary_parameters() {
  return {measures_parameter(),
          {.name = "featured",
           .type = ValueType::texts,
           .initial = "[]",
           .advanced = true,
           .help = "Names of the variant and the test that the headline, the controls and a saved model are about."},
          {.name = "resultFigures",
           .type = ValueType::components,
           .initial = R"(["scores", "confusion", "subjects", "patterns"])",
           .family = &result_figures(),
           .advanced = true,
           .help = "The figures of the results."}};
}

std::vector<Outcome> successes(std::vector<Outcome> outcomes) {
  std::erase_if(outcomes, [](const Outcome& outcome) { return outcome.scores.empty(); });
  return outcomes;
}

Results summarise(const Recipe& recipe, const std::vector<Outcome>& outcomes) {
  Results results;
  add_failures(results, outcomes);
  const std::vector<Outcome> scored = successes(outcomes);
  if (scored.empty()) {
    return results;
  }
  const Settings& settings = recipe.settings();
  const std::vector<std::string> measures = settings.texts("measures");
  for (const Outcome& outcome : scored) {
    for (const Score& score : outcome.scores) {
      for (const std::string& measure : measures) {
        add_metrics(results, outcome, score, measure);
      }
    }
  }
  const Sweep sweep = Sweep::of(recipe, scored);
  std::ranges::move(headline(sweep), std::back_inserter(results.blocks));
  for (const Settings& figure : settings.children("resultFigures")) {
    if (const auto draw = result_figures()[figure].summarise) {
      std::ranges::move(draw(sweep, figure), std::back_inserter(results.blocks));
    }
  }
  add_choices(results, sweep.featured);
  return results;
}

}  // namespace sulcus
