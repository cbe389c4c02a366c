#include "ml/alarms.hpp"

#include <vector>

namespace sulcus {
namespace {

struct Occurrence {
  Index first = 0;
  Index last = 0;
  bool hit = false;
};

std::vector<Occurrence> occurrences(const Detections& windows, Index target) {
  std::vector<Occurrence> found;
  for (Index window = 0; window < windows.size(); ++window) {
    if (!is_on(windows.truth[window], target)) {
      continue;
    }
    if (found.empty() || found.back().last + 1 < window) {
      found.push_back({.first = window});
    }
    found.back().last = window;
  }
  return found;
}

}  // namespace

AlarmCount& AlarmCount::operator+=(const AlarmCount& other) {
  events += other.events;
  hits += other.hits;
  false_alarms += other.false_alarms;
  delay += other.delay;
  return *this;
}

AlarmCount count_alarms(const Detections& windows, Index target, double threshold, double spacing, double tolerance) {
  std::vector<Occurrence> events = occurrences(windows, target);
  const auto slack = static_cast<Index>(std::lround(tolerance / spacing));
  AlarmCount count{.events = static_cast<double>(events.size())};
  Trigger trigger(threshold);
  auto event = events.begin();
  for (Index window = 0; window < windows.size(); ++window) {
    if (!trigger.fires(windows.logit(window, target))) {
      continue;
    }
    while (event != events.end() && event->last + slack < window) {
      ++event;
    }
    if (event == events.end() || window + slack < event->first) {
      ++count.false_alarms;
    } else if (!event->hit) {
      event->hit = true;
      ++count.hits;
      count.delay += static_cast<double>(window - event->first) * spacing;
    }
  }
  return count;
}

}  // namespace sulcus
