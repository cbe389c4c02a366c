#pragma once

#include <cstddef>

#include "base/matrix.hpp"

namespace sulcus {

/// A thin-plate spline through sensors' values, on a square grid. Setting it up is slow, and each map then quick.
class ScalpSurface {
 public:
  /// `sensors` has a row of projected x and y for each. The grid is `size` cells across.
  ScalpSurface(const Matrix& sensors, Index size);

  /// The grid reaches this far from the vertex: to the head's outline, or past the outermost sensor.
  [[nodiscard]] double extent() const { return extent_; }
  /// The values at the cells' centres, row by row from the nose.
  [[nodiscard]] Eigen::VectorXf map(const Vector& values) const;
  [[nodiscard]] std::size_t bytes_held() const { return basis_.size() * sizeof(float); }

 private:
  double extent_;
  /// From the sensors' values to the weights of `basis_`.
  Matrix weights_;
  /// A row for each cell.
  Signals basis_;
};

}  // namespace sulcus
