#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "data/recording.hpp"

namespace sulcus {

/// Between samples, which lie end to end, and seconds, which count the gaps too. The segments must outlive it.
class SampleClock {
 public:
  SampleClock(const std::vector<Segment>& segments, double rate)
      : segments_(&segments), stretches_(stretches(segments, rate)), rate_(rate) {}

  /// The first or the last, for a sample outside them.
  [[nodiscard]] std::size_t segment_of(double sample) const;
  [[nodiscard]] double time_of(double sample) const;
  /// The nearest sample, or the first after a gap. Unset outside the recording.
  [[nodiscard]] std::optional<Index> sample_near(double seconds) const;

 private:
  const std::vector<Segment>* segments_;
  std::vector<Stretch> stretches_;
  double rate_;
};

}  // namespace sulcus
