#pragma once

#include <limits>
#include <vector>

#include "io/reader.hpp"

namespace sulcus {

/// The channels' indices, grouped so that each group can be read at once.
std::vector<std::vector<Index>> channels_by_rate(const Header& header);

/// Of a channel's finite values, with its offset.
struct ChannelSummary {
  double mean = 0;
  /// It divides by n.
  double sd = 0;
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();
  /// All values are whole numbers.
  bool whole = true;
};

std::vector<ChannelSummary> summarise(const Reader& reader, const Context& context);

}  // namespace sulcus
