#include "dsp/scalp_surface.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/linear_algebra.hpp"

namespace sulcus {
namespace {

/// Knots outside the head take their nearest sensors' values, which keeps the spline from running off at the rim.
constexpr Index rim_knots = 16;
constexpr double rim_distance = 1.25;
/// The plane a + b·x + c·y.
constexpr Index plane_terms = 3;

Matrix with_rim(const Matrix& sensors, double radius) {
  Matrix knots(sensors.rows() + rim_knots, 2);
  knots.topRows(sensors.rows()) = sensors;
  for (Index index = 0; index < rim_knots; ++index) {
    const double angle = 2 * std::numbers::pi * index / rim_knots;
    knots.row(sensors.rows() + index) << radius * std::sin(angle), radius * std::cos(angle);
  }
  return knots;
}

/// Each knot's value as a mixture of the sensors', with rows of zeros for the plane's conditions.
Matrix knot_mixtures(const Matrix& sensors, const Matrix& knots) {
  Matrix mixtures = Matrix::Identity(knots.rows() + plane_terms, sensors.rows());
  for (Index knot = sensors.rows(); knot < knots.rows(); ++knot) {
    const Vector nearness = (sensors.rowwise() - knots.row(knot)).rowwise().squaredNorm().array().cube().inverse();
    mixtures.row(knot) = nearness / nearness.sum();
  }
  return mixtures;
}

template <class Scalar>
void fill_basis(const Matrix& knots, double x, double y, std::span<Scalar> basis) {
  Eigen::Map<Eigen::Array<Scalar, Eigen::Dynamic, 1>> radial(basis.data(), knots.rows());
  radial = ((knots.col(0).array() - x).square() + (knots.col(1).array() - y).square() + 1e-20).cast<Scalar>();
  radial *= radial.log();
  std::ranges::copy(std::array{1.0, x, y}, basis.end() - plane_terms);
}

}  // namespace

ScalpSurface::ScalpSurface(const Matrix& sensors, Index size)
    : extent_(std::max(1.0, 1.02 * sensors.rowwise().norm().maxCoeff())) {
  const Matrix knots = with_rim(sensors, rim_distance * extent_);
  const Index terms = knots.rows() + plane_terms;
  Matrix system = Matrix::Zero(terms, terms);
  for (Index knot = 0; knot < knots.rows(); ++knot) {
    fill_basis(knots, knots(knot, 0), knots(knot, 1), row_span(system, knot));
    system.col(knot).tail(plane_terms) = system.row(knot).tail(plane_terms);
  }
  weights_ = solve_symmetric(system, knot_mixtures(sensors, knots));

  const auto centre = [&](Index cell) { return extent_ * ((((2.0 * cell) + 1) / size) - 1); };
  basis_.resize(size * size, terms);
  for (Index cell = 0; cell < basis_.rows(); ++cell) {
    fill_basis(knots, centre(cell % size), -centre(cell / size), row_span(basis_, cell));
  }
}

Eigen::VectorXf ScalpSurface::map(const Vector& values) const {
  const Eigen::VectorXf weights = weights_.lazyProduct(values).cast<float>();
  return basis_.lazyProduct(weights);
}

}  // namespace sulcus
