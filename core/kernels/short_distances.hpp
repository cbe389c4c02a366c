#pragma once

#include <cstdint>
#include <span>

#include "base/matrix.hpp"

namespace sulcus {

/// Points with 16-bit coordinates, between which SIMD measures twice as fast as between floats, and exactly.
class ShortPoints {
 public:
  /// No point may lie farther from the origin, or a squared distance would overflow.
  static constexpr double reach = 23'000;
  /// Distances come for this many queries at a time.
  static constexpr Index group = 4;

  /// All at the origin.
  ShortPoints(Index count, Index dimensions);

  /// Sets a point to the whole numbers nearest to (values − origin) × scale. Threads may set different points.
  void set(Index point, std::span<const double> values, std::span<const double> origin, double scale);
  /// The squared distances from the group of `queries` that starts at `first` (rows) to these points (columns).
  /// Columns may be left over.
  void measure_from(const ShortPoints& queries, Index first, RowMajor<std::int32_t>& squares) const;

 private:
  /// A row for each group. Its points take turns, two coordinates at a time.
  RowMajor<std::int16_t> coordinates_;
  Eigen::VectorXi squared_lengths_;
};

}  // namespace sulcus
