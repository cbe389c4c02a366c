#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/report.hpp"
#include "base/matrix.hpp"
#include "data/header.hpp"

namespace sulcus {

struct ScalpValues {
  std::string name;
  /// A row for each channel, and a column for each frame.
  Matrix values;
  std::vector<std::string> marked;
};

/// Whether enough good EEG channels have a position for `make_topomap`.
bool can_map(std::span<const Channel> channels);

/// Maps of the good EEG channels that have a position. Throws, and names the recipe key, unless `can_map`.
Topomap make_topomap(std::span<const Channel> channels, std::span<const ScalpValues> maps, Axis colour, bool diverging,
                     const std::string& key = {});

}  // namespace sulcus
