#pragma once

#include <optional>
#include <string_view>

#include "base/settings.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// Throws beside the setting `name` unless the recording can hold this frequency.
void require_below_nyquist(double frequency, const Recording& recording, const Settings& settings,
                           std::string_view name);

struct FilterEdges {
  std::optional<double> low;
  std::optional<double> high;
};

/// The settings "low" and "high": at least one of them, in order, and below half the rate. Zero counts as not set.
FilterEdges filter_edges(const Settings& settings, const Recording& recording);

}  // namespace sulcus
