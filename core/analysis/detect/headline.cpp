#include "analysis/detect/findings.hpp"
#include "ml/statistics.hpp"

namespace sulcus::detect {
namespace {

std::string tested_on(const Task& task) {
  const std::size_t subjects = subjects_of(task.test()).size();
  switch (task.split().by()) {
    case SplitBy::subjects:
      return concat(subjects, subjects == 1 ? " person" : " people", " whom it never saw");
    case SplitBy::series:
      return concat(counted(task.test().size(), "later recording"), " of the ", subjects == 1 ? "person" : "people",
                    " whom it learned from");
    case SplitBy::time:
      return "the last quarter of the recordings that it learned from";
    case SplitBy::random:
      break;
  }
  return "a random quarter of the windows";
}

std::string verdict(const Finding& finding) {
  if (finding.task.split().by() == SplitBy::random) {
    return "That proves nothing about new data: each test window overlaps windows that it trained on.";
  }
  if (!(finding.auc_interval().from > 0.5)) {
    return "That can't be told from guessing.";
  }
  return finding.task.split().by() == SplitBy::subjects
             ? "That is better than guessing."
             : "That is better than guessing, but says nothing of new people.";
}

}  // namespace

Interval Finding::auc_interval() const {
  const double trials = outcome[score::events] / static_cast<double>(task.layout().target_count());
  return trials > 0 ? wilson_interval(outcome[score::auc], trials) : Interval{std::nan(""), std::nan("")};
}

Block headline_block(const Finding& finding) {
  const Outcome& outcome = finding.outcome;
  const Interval interval = finding.auc_interval();
  const std::string range = std::isnan(interval.from) ? ""
                                                      : concat("95 % interval ", fixed(interval.from, 2), " to ",
                                                               fixed(interval.to, 2), "; ");
  return {.id = "headline",
          .section = Section::headline,
          .content = Note{
              .tone = Note::Tone::headline,
              .text = concat("The model", finding.names.empty() ? "" : concat(" (", finding.label(), ")"),
                             " reached a mean AUC of ", fixed(outcome[score::auc], 3), " (", range,
                             "chance is 0.5) on ", tested_on(finding.task), ". ", verdict(finding), " Its accuracy is ",
                             percent(outcome[score::accuracy]), ", where predicting no event at all scores ",
                             percent(outcome[score::baseline]), ".")}};
}

}  // namespace sulcus::detect
