#include "dsp/events.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace sulcus {

bool is_named(const Event& event, std::span<const std::string> names) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    return equal_ignoring_case(trim(name), trim(event.label)) ||
           (!event.meaning.empty() && equal_ignoring_case(trim(name), event.meaning));
  });
}

std::string describe_events(std::span<const Event> events) {
  std::set<std::string> kinds;
  for (const Event& event : events) {
    kinds.insert(event.meaning.empty() ? event.label : concat(event.label, " (", event.meaning, ")"));
  }
  return kinds.empty() ? "It has no events."
                       : concat("It has ", listed(std::vector(kinds.begin(), kinds.end()), 8), ".");
}

}  // namespace sulcus
