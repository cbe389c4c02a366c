#pragma once

#include <optional>
#include <span>

#include "base/settings.hpp"

namespace sulcus {

/// How many seconds to either side of a moment some steps look at, starting from this rate. Nothing if one of them
/// needs the whole recording.
std::optional<double> reach_of(std::span<const Settings> steps, double rate);

}  // namespace sulcus
