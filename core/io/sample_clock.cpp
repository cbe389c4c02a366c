#include "io/sample_clock.hpp"

#include <algorithm>
#include <cmath>

namespace sulcus {

std::size_t SampleClock::segment_of(double sample) const {
  return std::max<Index>(std::ranges::upper_bound(stretches_, sample, {}, &Stretch::first) - stretches_.begin() - 1, 0);
}

double SampleClock::time_of(double sample) const {
  if (stretches_.empty()) {
    return sample / rate_;
  }
  const std::size_t segment = segment_of(sample);
  return (*segments_)[segment].start + ((sample - stretches_[segment].first) / rate_);
}

std::optional<Index> SampleClock::sample_near(double seconds) const {
  const auto after = std::ranges::upper_bound(*segments_, seconds + (0.5 / rate_), {}, &Segment::start);
  if (after == segments_->begin()) {
    return std::nullopt;
  }
  const Stretch stretch = stretches_[after - segments_->begin() - 1];
  const double within = std::max(std::nearbyint((seconds - std::prev(after)->start) * rate_), 0.0);
  if (within < stretch.count) {
    return stretch.first + static_cast<Index>(within);
  }
  return after == segments_->end() ? std::nullopt : std::optional(stretch.first + stretch.count);
}

}  // namespace sulcus
