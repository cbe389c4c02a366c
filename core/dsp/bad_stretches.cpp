#include "dsp/bad_stretches.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "dsp/selection.hpp"

namespace sulcus {

BadStretches::BadStretches(std::span<const Event> events) {
  for (const Event& event : events) {
    if (!equal_ignoring_case(std::string_view(event.label).substr(0, 3), "bad")) {
      continue;
    }
    if (stretches_.empty() || event.onset > stretches_.back().to) {
      stretches_.push_back({event.onset, event.onset});
    }
    stretches_.back().to = std::max(stretches_.back().to, event.onset + event.duration);
  }
}

std::span<const Interval> BadStretches::after(double seconds) const {
  return {std::ranges::upper_bound(stretches_, seconds, {}, &Interval::to), stretches_.end()};
}

bool BadStretches::touch(double from, double to) const { return !after(from).empty() && after(from).front().from < to; }

std::vector<Stretch> clean_stretches(const Recording& recording) {
  std::vector<Stretch> parts = stretches(recording);
  if (recording.epochs) {
    return parts;
  }
  const BadStretches bad(recording.header.events);
  std::vector<Stretch> clean;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const double start = recording.header.segments[index].start;
    Index first = 0;
    const auto keep_until = [&](Index end) {
      if (end > first) {
        clean.push_back({parts[index].first + first, end - first});
      }
    };
    for (const Interval& stretch : bad.after(start)) {
      const Index end = to_samples(stretch.from - start, recording.rate);
      if (end >= parts[index].count) {
        break;
      }
      keep_until(end);
      first = to_samples(stretch.to - start, recording.rate);
    }
    keep_until(parts[index].count);
  }
  return clean;
}

}  // namespace sulcus
