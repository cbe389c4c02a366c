#pragma once

#include <span>
#include <vector>

#include "base/settings.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// The events that mark a stretch as bad: as in MNE, those whose label starts with "bad".
class BadStretches {
 public:
  explicit BadStretches(std::span<const Event> events);

  /// Whether any overlaps these seconds.
  [[nodiscard]] bool touch(double from, double to) const;
  /// Those that end after a time, in order.
  [[nodiscard]] std::span<const Interval> after(double seconds) const;

 private:
  /// Merged where they overlap.
  std::vector<Interval> stretches_;
};

/// The stretches, less what is marked bad in a continuous recording.
std::vector<Stretch> clean_stretches(const Recording& recording);

}  // namespace sulcus
