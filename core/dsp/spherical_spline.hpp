#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "data/header.hpp"

namespace sulcus {

/// Perrin's spherical spline through values at some positions, with MNE's settings. It gives weights, with a row for
/// each target and a column for each of those positions.
class SphericalSpline {
 public:
  explicit SphericalSpline(std::vector<Position> sources);

  [[nodiscard]] Matrix potential(std::span<const Position> targets) const;
  /// The negative surface Laplacian on a sphere of radius 1.
  [[nodiscard]] Matrix source_density(std::span<const Position> targets) const;

 private:
  std::vector<Position> sources_;
  /// From values to the spline's coefficients, of which the last is its constant.
  Matrix coefficients_;
};

}  // namespace sulcus
