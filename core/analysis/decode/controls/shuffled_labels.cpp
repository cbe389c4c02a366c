#include <algorithm>

#include "analysis/decode/control.hpp"
#include "analysis/decode/wording.hpp"
#include "base/text.hpp"
#include "ml/statistics.hpp"

namespace sulcus {
namespace {

Experiment design(const Variant& featured, const Settings& settings, Dataset& /*data*/) {
  std::vector<Twist> twists;
  for (const int number : indices_below(settings.integer("permutations"))) {
    twists.push_back({.permutation = number + 1});
  }
  return {.variant = featured, .twists = std::move(twists)};
}

/// For each score that a shuffle got, the share of shuffles that got at least as much.
Curves::Series tail_of(std::vector<double> accuracies) {
  std::ranges::sort(accuracies);
  Curves::Series tail{.name = "shuffled labels"};
  for (auto at = accuracies.begin(); at != accuracies.end(); at = std::upper_bound(at, accuracies.end(), *at)) {
    tail.x.push_back(*at);
    tail.y.push_back(static_cast<double>(accuracies.end() - at) / static_cast<double>(accuracies.size()));
  }
  return tail;
}

std::string meaning(double p, bool is_unmatched, std::size_t tries) {
  if (p >= significance) {
    return "So the score is no evidence that the signal tells the classes apart.";
  }
  if (corrected(p, tries) < significance) {
    return "So something in the recordings does go with the labels.";
  }
  return concat("That speaks for a real effect if this variant was chosen beforehand; ",
                is_unmatched ? concat("it takes more shuffles to judge it as one of ", tries, ".")
                             : concat("as one of ", tries, ", it is ", p_text(corrected(p, tries)), "."));
}

/// Labels stay with their recording or subject where they don't vary within it, so shuffles can beat chance.
std::string why_shuffles_score(const Score& real, std::span<const double> accuracies) {
  const double noise = real.interval().to - real.interval().from;
  return mean_of(accuracies) > real.chance() + noise && std::ranges::min(accuracies) > real.chance()
             ? concat(" Even the shuffles beat the chance level of ", percent(real.chance()),
                      ", so the model can score just by recognising which recording a trial is from.")
             : "";
}

Results conclude(const Sweep& sweep, std::span<const Score> scores, const Settings& /*settings*/) {
  std::vector<double> accuracies(scores.size());
  std::ranges::transform(scores, accuracies.begin(), &Score::accuracy);
  const double real = sweep.score.accuracy();
  const auto as_good = std::ranges::count_if(accuracies, [&](double accuracy) { return accuracy >= real; });
  const double p = static_cast<double>(as_good + 1) / static_cast<double>(scores.size() + 1);
  const double mean = mean_of(accuracies);
  const std::string text =
      concat("With the labels shuffled it gets ", percent(mean), " on average, and ", as_good, " of ",
             counted(scores.size(), "shuffle"), " did as well as the real ", percent(real), " (", p_text(p), "). ",
             meaning(p, as_good == 0, sweep.recipe.sweep_size()), why_shuffles_score(sweep.score, accuracies));
  Curves curves{.x = {.label = "Accuracy",
                      .min = std::min(std::ranges::min(accuracies), real),
                      .max = std::max(std::ranges::max(accuracies), real),
                      .share = true},
                .y = {.label = "Shuffles that did as well", .min = 0, .max = 1, .share = true},
                .series = {tail_of(accuracies)},
                .guides = {{.label = "real labels", .value = real, .vertical = true}}};
  return {.metrics = {{"accuracy", mean}, {"p", p}},
          .blocks = {note("shuffled-labels", Section::controls, "Shuffled labels", text),
                     {.id = "shuffled-scores",
                      .title = "What luck can do",
                      .caption = "The whole analysis was repeated for each shuffle, its split and search included.",
                      .content = std::move(curves)}}};
}

const bool registered = controls().add(
    {.name = "shuffled-labels",
     .title = "Shuffled labels",
     .help = "A permutation test: how well does the same analysis do when the labels mean nothing?",
     .method =
         "The analysis was repeated with {permutations} shuffles of the labels, each of which kept a trial's pieces "
         "together and moved labels only within the smallest group (recording, subject or all) in which they vary.",
     .parameters = {{.name = "permutations",
                     .type = ValueType::integer,
                     .initial = "200",
                     .min = 1,
                     .max = 10000,
                     .help = "The number of shuffles."}}},
    {.design = design, .conclude = conclude});

}  // namespace
}  // namespace sulcus
