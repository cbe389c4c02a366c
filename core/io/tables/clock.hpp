#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace sulcus {

/// Samples are missing before this row.
struct Gap {
  Index row = 0;
  /// How many, or 0 if that can't be told.
  double lost = 0;
};

/// The nominal rate behind times in seconds that may be rounded, may jitter and may jump.
std::optional<double> rate_of_times(std::span<const double> times);
/// Where times jump by more than their jitter explains, and by more than `least` seconds.
std::vector<Gap> gaps_in_times(std::span<const double> times, double rate, double least);
/// Where a counter skips. If it `wraps`, starting again from its lowest value is no gap.
std::vector<Gap> gaps_in_counter(std::span<const double> counters, bool wraps);

}  // namespace sulcus
