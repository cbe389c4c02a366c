#include <numeric>

#include "analysis/decode/figure.hpp"

namespace sulcus {
namespace {

/// More curves than this can't be told apart, so a larger sweep shows only its featured variant.
constexpr std::size_t most_curves = 8;

std::vector<Block> verification(const Sweep& sweep, const Settings& /*settings*/) {
  Curves errors{.x = {.label = "False acceptances", .logarithmic = true, .share = true},
                .y = {.label = "False rejections", .min = 0, .share = true}};
  Curves ranks{.x = {.label = "Guesses allowed"}, .y = {.label = "Identified", .max = 1, .share = true}};
  for (const Outcome& outcome : sweep.outcomes.size() > most_curves ? std::span(&sweep.featured, 1) : sweep.outcomes) {
    const Score* score = outcome.score(sweep.score.test);
    if (score != nullptr && score->false_rejections.size() == false_acceptance_rates().size()) {
      std::vector<double> guesses(score->within_rank.size());
      std::iota(guesses.begin(), guesses.end(), 1);
      errors.series.push_back({.name = key_of(outcome), .x = false_acceptance_rates(), .y = score->false_rejections});
      ranks.series.push_back({.name = key_of(outcome), .x = std::move(guesses), .y = score->within_rank});
    }
  }
  if (errors.series.empty()) {
    return {};
  }
  return {{.id = "det",
           .title = "Detection error trade-off",
           .caption = "Every test trial claims to be of every class in turn. A stricter threshold accepts fewer false "
                      "claims and rejects more true ones; the equal error rate is where the two are the same.",
           .content = std::move(errors)},
          {.id = "ranks",
           .title = "Identification by rank",
           .caption = "The share of test trials whose true class is among the model's first guesses.",
           .content = std::move(ranks)}};
}

const bool registered = result_figures().add(
    {.name = "verification", .title = "Verification", .help = "DET and rank curves. The measures must include eer."},
    {.summarise = verification});

}  // namespace
}  // namespace sulcus
