#include <algorithm>
#include <array>

#include "analysis/detect/detector.hpp"
#include "analysis/detect/findings.hpp"
#include "ml/statistics.hpp"

namespace sulcus::detect {
namespace {

/// The variants that share one option of the searched axis, which differ by their seeds.
struct Candidate {
  std::string name;
  std::vector<const Outcome*> runs;

  template <class Measure>
  [[nodiscard]] std::vector<double> values(const Measure& measure) const {
    std::vector<double> result;
    result.reserve(runs.size());
    for (const Outcome* run : runs) {
      result.push_back(std::invoke(measure, *run));
    }
    return result;
  }
  [[nodiscard]] double validation_auc() const { return mean_of(values(&Outcome::validation_auc)); }
  [[nodiscard]] double test(score::Column column) const {
    return mean_of(values([&](const Outcome& outcome) { return outcome[column]; }));
  }
};

std::vector<Candidate> candidates(const Recipe& recipe, std::span<const Finding> findings) {
  const std::vector<SweepAxis> axes = recipe.axes();
  const auto axis = std::ranges::find(axes, recipe.settings().text("search"), &SweepAxis::name);
  std::vector<Candidate> found;
  for (const std::string& option : axis->options) {
    Candidate candidate{.name = option};
    for (const Finding& finding : findings) {
      if (finding.names[axis - axes.begin()] == option) {
        candidate.runs.push_back(&finding.outcome);
      }
    }
    if (!std::isnan(candidate.validation_auc())) {
      found.push_back(std::move(candidate));
    }
  }
  return found;
}

Block search_bars(std::span<const Candidate> all, const std::string& axis) {
  Bars bars{.y = {.label = "Validation AUC", .min = 0, .max = 1}, .guides = {{.label = "chance", .value = 0.5}}};
  for (const Candidate& candidate : all) {
    const auto [low, high] = std::ranges::minmax(candidate.values(&Outcome::validation_auc));
    bars.bars.push_back({.group = candidate.name, .value = candidate.validation_auc(), .low = low, .high = high});
  }
  return {.id = "search",
          .title = "The search, by " + axis,
          .caption = "The mean over each setting's runs, with their range. The test data played no part in the choice.",
          .content = std::move(bars)};
}

std::string tested_on(const Finding& finding) {
  constexpr std::array split_names{"new subjects", "later recordings", "later in time", "random windows (leaks)"};
  return split_names[static_cast<std::size_t>(finding.task.split().by())];
}

Block ranking(std::span<const Finding> findings) {
  std::vector<std::string> scores;
  bool leaks = false;
  for (const Finding& finding : findings) {
    scores.push_back(concat(fixed(finding.outcome[score::auc], 3), " for ", finding.label()));
    leaks = leaks || finding.task.split().by() == SplitBy::random;
  }
  const std::string text = concat("Side by side, the mean AUC is ", listed(scores, scores.size()), ".",
                                  leaks ? " Random windows overlap those that the model trained on, so their score is "
                                          "a demonstration of leakage and not a result."
                                        : "");
  return {.id = "ranking", .section = Section::headline, .content = Note{.text = text}};
}

Curves validation_curves(std::span<const Finding> findings) {
  Curves curves{.x = {.label = "Step", .min = 0},
                .y = {.label = "Validation AUC", .max = 1},
                .guides = {{.label = "chance", .value = 0.5}}};
  for (const Finding& finding : findings) {
    if (!std::isnan(finding.outcome.validation_auc())) {
      const auto steps = finding.outcome.history.col(history::step);
      const auto areas = finding.outcome.history.col(history::validation_auc);
      curves.series.push_back(
          {.name = finding.label(), .x = {steps.begin(), steps.end()}, .y = {areas.begin(), areas.end()}});
    }
  }
  return curves;
}

}  // namespace

std::vector<Block> comparison_blocks(std::span<const Finding> findings) {
  Bars bars{.y = {.label = "Mean AUC", .min = 0, .max = 1}, .guides = {{.label = "chance", .value = 0.5}}};
  Table table{.columns = {{.name = "Variant"},
                          {.name = "Tested on"},
                          {.name = "AUC", .decimals = 3},
                          {.name = "Accuracy", .decimals = 1, .share = true},
                          {.name = "Baseline", .decimals = 1, .share = true},
                          {.name = "Relative accuracy", .decimals = 2},
                          {.name = "Hits", .decimals = 0, .share = true},
                          {.name = "False alarms", .unit = "/min", .decimals = 1}}};
  for (const Finding& finding : findings) {
    const Outcome& outcome = finding.outcome;
    const Interval interval = finding.auc_interval();
    bars.bars.push_back(
        {.group = finding.label(), .value = outcome[score::auc], .low = interval.from, .high = interval.to});
    table.rows.push_back({finding.label(), tested_on(finding), outcome[score::auc], outcome[score::accuracy],
                          outcome[score::baseline], outcome.relative_accuracy(), outcome[score::hit_share],
                          outcome[score::false_alarm_rate]});
  }
  std::vector<Block> blocks{
      {.id = "variants",
       .title = "Each variant's scores",
       .caption = "Relative accuracy is 0 at the baseline of predicting no event, and 1 without errors.",
       .content = std::move(table)}};
  // A search is not to be judged by its test scores.
  if (findings.front().task.recipe().has("search")) {
    return blocks;
  }
  blocks.insert(blocks.begin(),
                {ranking(findings),
                 {.id = "comparison",
                  .title = "Side by side",
                  .caption = "The mean AUC on the test data, with 95 % intervals that count events as the trials.",
                  .content = std::move(bars)}});
  if (Curves curves = validation_curves(findings); curves.series.size() > 1) {
    blocks.push_back({.id = "validation",
                      .title = "How each variant learned",
                      .caption = "The mean AUC of its own validation windows, which are never learned from.",
                      .content = std::move(curves)});
  }
  return blocks;
}

Results search_results(const Recipe& recipe, std::span<const Finding> findings) {
  const std::vector<Candidate> all = candidates(recipe, findings);
  if (all.empty()) {
    throw recipe.settings().error("search", "A search needs networks, and validation windows with events in them.");
  }
  const Candidate& best = *std::ranges::max_element(all, {}, &Candidate::validation_auc);
  const std::string axis = recipe.settings().text("search");
  Results results{.metrics = {{"auc", best.test(score::auc)},
                              {"accuracy", best.test(score::accuracy)},
                              {"baseline", best.test(score::baseline)},
                              {"relativeAccuracy", mean_of(best.values(&Outcome::relative_accuracy))}}};
  for (const Candidate& candidate : all) {
    results.metrics.emplace_back(candidate.name + ".validationAuc", candidate.validation_auc());
  }
  const std::string text =
      concat("Of ", counted(all.size(), "setting"), " of the ", axis, ", ", best.name,
             " did best on validation data (AUC ", fixed(best.validation_auc(), 3), "). On the test data, its ",
             counted(best.runs.size(), "run"), " reached a mean AUC of ", fixed(best.test(score::auc), 3),
             " (chance is 0.5) and an accuracy of ", percent(best.test(score::accuracy)),
             ", where predicting no event at all scores ", percent(best.test(score::baseline)), ".");
  results.blocks = {{.id = "headline", .section = Section::headline, .content = Note{Note::Tone::headline, text}},
                    search_bars(all, axis)};
  return results;
}

}  // namespace sulcus::detect
