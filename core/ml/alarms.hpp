#pragma once

#include "ml/detections.hpp"

namespace sulcus {

/// Raises an alarm when a probability reaches the threshold, and no other until it has fallen below half of that.
class Trigger {
 public:
  explicit Trigger(double threshold) : high_(logit_of(threshold)), low_(logit_of(threshold / 2)) {}

  bool fires(double logit) {
    const bool fired = armed_ && logit >= high_;
    armed_ = armed_ ? !fired : logit < low_;
    return fired;
  }
  void reset() { armed_ = true; }

 private:
  double high_;
  double low_;
  bool armed_ = true;
};

struct AlarmCount {
  double events = 0;
  double hits = 0;
  double false_alarms = 0;
  /// Summed over the hits: the seconds from an event's start to its first alarm.
  double delay = 0;

  AlarmCount& operator+=(const AlarmCount& other);
};

/// Scores consecutive windows, `spacing` seconds apart. An event is a run of windows in which the target is on. An
/// alarm within `tolerance` seconds of one hits it, and any other is false.
AlarmCount count_alarms(const Detections& windows, Index target, double threshold, double spacing, double tolerance);

}  // namespace sulcus
