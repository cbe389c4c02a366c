#pragma once

#include <array>
#include <cstdint>

#include "base/matrix.hpp"
#include "base/tensor.hpp"

namespace sulcus::detect {

class Task;

/// The thresholds at which hits are set against false alarms.
inline constexpr std::array trial_thresholds{0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99};
/// A ROC curve is kept at this many evenly spaced false positive rates.
inline constexpr Index roc_points = 101;

/// The columns of a row of scores. Those on alarms are NaN where the test windows aren't consecutive.
namespace score {
enum Column : std::uint8_t { auc, accuracy, baseline, windows, events, hit_share, false_alarm_rate, delay, columns };
}

/// What a variant scored, as plain matrices, so that a checkpoint can hold it.
struct Outcome {
  Matrix history;
  /// One row of scores, and one for each target.
  Matrix overall;
  Matrix by_target;
  /// The mean AUC of each test subject.
  Matrix by_subject;
  /// A row of true positive rates for each target.
  Matrix roc;
  /// A row for each trial threshold: the share of events that were hit, and the false alarms a minute.
  Matrix trade_off;
  /// A row for each channel.
  Matrix reliance;

  [[nodiscard]] double operator[](score::Column column) const { return overall(0, column); }
  [[nodiscard]] double relative_accuracy() const;
  /// That of the weights that were kept; NaN without validation.
  [[nodiscard]] double validation_auc() const;

  [[nodiscard]] Tensors save() const;
  /// Checks that the shapes fit the task.
  static Outcome load(const Tensors& tensors, const Task& task);
};

}  // namespace sulcus::detect
