#include "analysis/detect/evaluation.hpp"

#include <algorithm>

#include "ml/statistics.hpp"

namespace sulcus::detect {
namespace {

constexpr Index samples_at_once = 2048;

Detections only_target(const Detections& all, Index target) {
  Detections one{.targets = 1};
  for (Index window = 0; window < all.size(); ++window) {
    one.logits.push_back(all.logit(window, target));
    one.truth.push_back(is_on(all.truth[window], target) ? 1 : 0);
  }
  return one;
}

}  // namespace

Evaluation::Evaluation(const Task& task, const Model& model)
    : task_(&task),
      model_(&model),
      series_(task.test()),
      in_stretch_{.targets = task.layout().target_count()},
      by_target_(in_stretch_.targets) {}

void Evaluation::advance() {
  const Series& series = *series_[current_];
  if (!stream_) {
    recording_ = task_->load(series);
    stream_ = model_->stream_for(series.subject());
  } else if (stretch_ == series.stretches.size()) {
    ++current_;
    stretch_ = 0;
    stream_.reset();
  } else if (pushed_ < series.stretches[stretch_].count) {
    push(series, series.stretches[stretch_]);
  } else {
    close_stretch(series);
  }
}

void Evaluation::push(const Series& series, Stretch stretch) {
  const Timing timing = stream_->timing();
  const Index count = std::min(samples_at_once, stretch.count - pushed_);
  const RowMajor<float> logits =
      stream_->push(recording_.samples.middleCols(stretch.first + pushed_, count), task_->context()).cast<float>();
  if (!logits.allFinite()) {
    throw file_error(series.header->name, "makes the model's outputs NaN. If it is a network, lower the learning rate.",
                     ErrorCode::numeric);
  }
  for (Index row = 0; row < logits.rows(); ++row) {
    const Index sample = stretch.first + timing.sample_of(timing.rows_within(pushed_) + row);
    if (task_->split().part(series, sample) == Part::test) {
      in_stretch_.append(row_span(logits, row), {&recording_.labels[sample], 1});
    }
  }
  pushed_ += count;
}

void Evaluation::close_stretch(const Series& series) {
  if (task_->split().by() != SplitBy::random) {
    const double spacing = static_cast<double>(stream_->timing().hop) / task_->layout().rate;
    const double threshold = task_->recipe().number("threshold");
    const double tolerance = task_->recipe().number("tolerance");
    for (Index target = 0; target < in_stretch_.targets; ++target) {
      by_target_[target] += count_alarms(in_stretch_, target, threshold, spacing, tolerance);
      for (std::size_t trial = 0; trial < trial_thresholds.size(); ++trial) {
        by_threshold_[trial] += count_alarms(in_stretch_, target, trial_thresholds[trial], spacing, tolerance);
      }
    }
    minutes_ += static_cast<double>(in_stretch_.size()) * spacing / 60;
  }
  Detections& own = by_subject_.try_emplace(series.subject(), Detections{.targets = in_stretch_.targets}).first->second;
  own.append(in_stretch_.logits, in_stretch_.truth);
  in_stretch_ = {.targets = own.targets};
  stream_->reset();
  ++stretch_;
  pushed_ = 0;
}

double Evaluation::fraction() const {
  if (done()) {
    return 1;
  }
  const Series& series = *series_[current_];
  const Index sample =
      stretch_ < series.stretches.size() ? series.stretches[stretch_].first + pushed_ : series.length();
  return (static_cast<double>(current_) + (static_cast<double>(sample) / static_cast<double>(series.length()))) /
         static_cast<double>(series_.size());
}

std::string Evaluation::stage() const {
  return "Testing on " + series_[std::min(current_, series_.size() - 1)]->header->name;
}

Matrix Evaluation::scores(double area, const Detections& windows, const AlarmCount& alarms) const {
  Matrix row(1, Index{score::columns});
  row << area, windows.accuracy(), windows.baseline(), static_cast<double>(windows.size()),
      minutes_ > 0 ? alarms.events : std::nan(""), alarms.hits / alarms.events, alarms.false_alarms / minutes_,
      alarms.delay / alarms.hits;
  return row;
}

Outcome Evaluation::outcome() const {
  Detections all{.targets = in_stretch_.targets};
  std::vector<double> subject_areas;
  for (const std::string& subject : subjects_of(series_)) {
    const Detections& own = by_subject_.at(subject);
    all.append(own.logits, own.truth);
    subject_areas.push_back(own.mean_auc());
  }
  const bool pooled = task_->recipe().text("auc") == "pooled";
  Outcome outcome{.by_target = Matrix(all.targets, Index{score::columns}),
                  .by_subject = Eigen::Map<Matrix>(subject_areas.data(), std::ssize(subject_areas), 1),
                  .roc = Matrix(all.targets, roc_points),
                  .trade_off = Matrix(std::ssize(trial_thresholds), 2)};
  AlarmCount alarms;
  std::vector<double> target_areas;
  for (Index target = 0; target < all.targets; ++target) {
    const Roc roc = all.roc(target);
    for (Index point = 0; point < roc_points; ++point) {
      outcome.roc(target, point) = true_positive_rate_at(roc, static_cast<double>(point) / (roc_points - 1));
    }
    target_areas.push_back(auc(roc));
    outcome.by_target.row(target) = scores(target_areas.back(), only_target(all, target), by_target_[target]);
    alarms += by_target_[target];
  }
  outcome.overall = scores(mean_of(pooled ? target_areas : subject_areas), all, alarms);
  if (std::isnan(outcome[score::auc])) {
    throw task_->recipe().error("split",
                                "No event to detect both starts and ends in the test windows, so they can't "
                                "be scored. Choose another split, or add recordings.");
  }
  for (Index trial = 0; trial < outcome.trade_off.rows(); ++trial) {
    const AlarmCount& count = by_threshold_[trial];
    outcome.trade_off.row(trial) << count.hits / count.events, count.false_alarms / minutes_;
  }
  return outcome;
}

}  // namespace sulcus::detect
