#pragma once

#include <string>
#include <vector>

#include "base/matrix.hpp"

namespace sulcus {

/// What the columns of a feature matrix are.
struct Columns {
  /// The channels that they came from.
  std::vector<std::string> channels;
  /// Where set, columns go by channel and then by these parts, such as "power" or "A3", "D1", "D2", "D3".
  std::vector<std::string> parts;
  /// Where above zero, a row is whole symmetric matrices of this order, end to end: one for each band or window.
  Index covariance_order = 0;
  std::string unit;
};

/// A row for each epoch.
struct Features {
  Matrix values;
  Columns columns;
};

}  // namespace sulcus
