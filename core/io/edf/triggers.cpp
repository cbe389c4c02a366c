#include "io/edf/triggers.hpp"

#include <cmath>
#include <set>

#include "io/blocks.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/sample_clock.hpp"

namespace sulcus {
namespace {

/// Finds the events of one stim channel as its samples pass by.
class TriggerScan {
 public:
  TriggerScan(Header& header, double rate) : header_(&header), rate_(rate), clock_(header.segments, rate) {
    for (const Event& event : header.events) {
      known_.emplace(std::round(event.onset * rate), event.label);
    }
  }

  /// A code that is set from the first sample is the line's resting state.
  void take(Index first, std::span<const float> values) {
    for (Index index = 0; index < std::ssize(values); ++index) {
      const float code = std::isfinite(values[index]) ? std::nearbyint(values[index]) : 0;
      if (code != previous_ && code != 0 && first + index > 0) {
        add(first + index, plain_number(code, 0));
      }
      previous_ = code;
    }
  }

 private:
  void add(Index sample, const std::string& label) {
    const double onset = clock_.time_of(sample);
    if (!known_.contains({std::round(onset * rate_), label})) {
      check_limit(header_->name, header_->events.size() + 1, limits::events);
      header_->events.push_back({.onset = onset, .label = label});
    }
  }

  Header* header_;
  double rate_;
  SampleClock clock_;
  std::set<std::pair<double, std::string>> known_;
  float previous_ = 0;
};

}  // namespace

void add_triggers(FileReader& reader, const Context& context) {
  Header& header = reader.draft();
  for (Index channel = 0; channel < std::ssize(header.channels); ++channel) {
    if (header.channels[channel].type == ChannelType::stim) {
      TriggerScan scan(header, header.channels[channel].rate);
      for_each_block(reader, {&channel, 1}, context,
                     [&](Index first, const Signals& block) { scan.take(first, row_span(block, 0)); });
    }
  }
}

}  // namespace sulcus
