#include "io/edf/triggers.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/sample_clock.hpp"

namespace sulcus {

void TriggerScan::read_until(Index end, const Reader& reader, const Context& context) {
  constexpr Index block = Index{1} << 20U;
  while (samples_read_ < end) {
    const Signals values = reader.read({&channel_, 1}, samples_read_, std::min(block, end - samples_read_), context);
    for (const float value : row_span(values, 0)) {
      const float code = std::isfinite(value) ? std::nearbyint(value) : 0;
      // A code that is set from the first sample is the line's resting state.
      if (code != previous_ && code != 0 && samples_read_ > 0) {
        changes_.emplace_back(samples_read_, code);
      }
      previous_ = code;
      ++samples_read_;
    }
    check_limit(reader.header().name, changes_.size(), limits::events);
  }
}

void TriggerScan::add_events(Header& header) const {
  const double rate = header.channels[channel_].rate;
  const SampleClock clock(header.segments, rate);
  std::set<std::pair<double, std::string>> known;
  for (const Event& event : header.events) {
    known.emplace(std::round(event.onset * rate), event.label);
  }
  for (const auto& [sample, code] : changes_) {
    const double onset = clock.time_of(sample);
    if (std::string label = plain_number(code, 0); !known.contains({std::round(onset * rate), label})) {
      check_limit(header.name, header.events.size() + 1, limits::events);
      header.events.push_back({.onset = onset, .label = std::move(label)});
    }
  }
}

}  // namespace sulcus
