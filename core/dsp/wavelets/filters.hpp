#pragma once

#include <vector>

#include "base/settings.hpp"

namespace sulcus {

/// An orthogonal wavelet's two analysis filters.
struct Wavelet {
  std::vector<double> low;
  std::vector<double> high;
};

Parameter wavelet_parameter();
Parameter level_parameter();
/// The one that `wavelet_parameter` chose.
Wavelet wavelet_of(const Settings& settings);

}  // namespace sulcus
