#include "analysis/detect/findings.hpp"
#include "analysis/figures/topomap.hpp"

namespace sulcus::detect {
namespace {

Block scores_table(const Finding& finding) {
  Table table{.columns = {{.name = "Event"},
                          {.name = "AUC", .decimals = 3},
                          {.name = "Accuracy", .decimals = 1, .share = true},
                          {.name = "Baseline", .decimals = 1, .share = true},
                          {.name = "Windows", .decimals = 0},
                          {.name = "Events", .decimals = 0},
                          {.name = "Hits", .decimals = 0, .share = true},
                          {.name = "False alarms", .unit = "/min", .decimals = 1},
                          {.name = "Delay", .unit = "s", .decimals = 2}}};
  const auto add_row = [&](const std::string& name, std::span<const double> scores) {
    std::vector<Table::Cell>& row = table.rows.emplace_back(1, name);
    row.insert(row.end(), scores.begin(), scores.end());
  };
  const std::vector<Target>& targets = finding.task.layout().targets;
  for (Index target = 0; target < std::ssize(targets); ++target) {
    add_row(targets[target].name, row_span(finding.outcome.by_target, target));
  }
  if (targets.size() > 1) {
    add_row("All", row_span(finding.outcome.overall, 0));
  }
  const Settings& recipe = finding.task.recipe();
  return {
      .id = "events",
      .title = "Each event on the test data",
      .caption = concat("Each AUC is of all subjects' windows together. The baseline predicts no event. An alarm is "
                        "raised when a probability reaches ",
                        recipe.number("threshold"), ", and is a hit if it comes within ", recipe.number("tolerance"),
                        " s of an event. The delay is from the event's start."),
      .content = std::move(table)};
}

Block roc_curves(const Finding& finding) {
  Curves curves{.x = {.label = "False positive rate", .min = 0, .max = 1, .share = true},
                .y = {.label = "True positive rate", .min = 0, .max = 1, .share = true}};
  for (Index target = 0; target < finding.outcome.roc.rows(); ++target) {
    Curves::Series& series =
        curves.series.emplace_back(Curves::Series{.name = finding.task.layout().targets[target].name});
    for (Index point = 0; point < roc_points; ++point) {
      series.x.push_back(static_cast<double>(point) / (roc_points - 1));
      series.y.push_back(finding.outcome.roc(target, point));
    }
  }
  curves.series.push_back({.name = "chance", .x = {0, 1}, .y = {0, 1}, .dashed = true});
  return {.id = "roc",
          .title = "ROC curves",
          .caption = "Each threshold gives one point. The AUC is the area under a curve.",
          .content = std::move(curves)};
}

Block trade_off(const Finding& finding) {
  Table table{.columns = {{.name = "Threshold", .decimals = 2},
                          {.name = "Hits", .decimals = 0, .share = true},
                          {.name = "False alarms", .unit = "/min", .decimals = 1}}};
  for (Index trial = 0; trial < std::ssize(trial_thresholds); ++trial) {
    table.rows.push_back(
        {trial_thresholds[trial], finding.outcome.trade_off(trial, 0), finding.outcome.trade_off(trial, 1)});
  }
  return {.id = "alarms",
          .title = "Hits against false alarms",
          .caption =
              "For all events together. After an alarm, the next needs the probability to have fallen below half "
              "the threshold, so a very low threshold misses events too.",
          .content = std::move(table)};
}

Block subject_bars(const Finding& finding) {
  Bars bars{.y = {.label = "Mean AUC", .min = 0, .max = 1}, .guides = {{.label = "chance", .value = 0.5}}};
  for (const std::string& subject : subjects_of(finding.task.test())) {
    bars.bars.push_back({.group = "Subject " + subject, .value = finding.outcome.by_subject(std::ssize(bars.bars), 0)});
  }
  return {.id = "subjects",
          .title = "Each test subject",
          .caption = "The mean AUC of each subject's own test windows.",
          .content = std::move(bars)};
}

Block reliance_map(const Finding& finding) {
  const ScalpValues values{.values = finding.outcome.reliance};
  return {
      .id = "reliance",
      .title = "What the model relies on",
      .caption =
          "How far its outputs move when one channel is swapped for itself at another time, on excerpts of "
          "up to three test recordings. Weight at the front or the rim may be eyes or muscles, and a model "
          "may use a channel only to cancel noise.",
      .content = make_topomap(finding.task.channels(), {&values, 1}, {.label = "Change of logit", .min = 0}, false)};
}

}  // namespace

std::vector<Block> test_blocks(const Finding& finding) {
  std::vector<Block> blocks{scores_table(finding), roc_curves(finding)};
  if (finding.outcome.by_subject.rows() > 1) {
    blocks.push_back(subject_bars(finding));
  }
  if (finding.task.recipe().flag("reliance") && can_map(finding.task.channels())) {
    blocks.push_back(reliance_map(finding));
  }
  if (finding.outcome[score::events] > 0) {
    blocks.push_back(trade_off(finding));
  }
  for (Block& block : blocks) {
    block.title += finding.names.empty() ? "" : concat(" (", finding.label(), ")");
  }
  return blocks;
}

}  // namespace sulcus::detect
