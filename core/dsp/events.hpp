#pragma once

#include <span>
#include <string>

#include "data/header.hpp"

namespace sulcus {

/// Whether one of `names` is the event's label or its meaning, in any letter case.
bool is_named(const Event& event, std::span<const std::string> names);

/// For messages: "It has T0 (rest), T1 (left fist) and T2 (right fist)."
std::string describe_events(std::span<const Event> events);

}  // namespace sulcus
