#include "dsp/spherical_spline.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "kernels/linear_algebra.hpp"

namespace sulcus {
namespace {

constexpr int stiffness = 4;
constexpr int legendre_terms = 50;
constexpr double regularisation = 1e-5;

/// Σ (2n + 1) Pₙ(cos) / (4π (n (n + 1))^power), for the angle between each target and each source.
Matrix legendre_series(std::span<const Position> targets, std::span<const Position> sources, int power) {
  Matrix cosines(std::ssize(targets), std::ssize(sources));
  for (Index row = 0; row < cosines.rows(); ++row) {
    for (Index column = 0; column < cosines.cols(); ++column) {
      cosines(row, column) = std::inner_product(targets[row].begin(), targets[row].end(), sources[column].begin(), 0.0);
    }
  }
  Matrix sum = Matrix::Zero(cosines.rows(), cosines.cols());
  Matrix lower = Matrix::Ones(cosines.rows(), cosines.cols());
  Matrix legendre = cosines;
  for (int n = 1; n <= legendre_terms; ++n) {
    sum += legendre * (((2 * n) + 1) / (4 * std::numbers::pi * std::pow(n * (n + 1), power)));
    lower = cosines.cwiseProduct(legendre) * (((2.0 * n) + 1) / (n + 1)) - lower * (n / (n + 1.0));
    lower.swap(legendre);
  }
  return sum;
}

}  // namespace

SphericalSpline::SphericalSpline(std::vector<Position> sources) : sources_(std::move(sources)) {
  const Index count = std::ssize(sources_);
  Matrix system = Matrix::Ones(count + 1, count + 1);
  system.topLeftCorner(count, count) = legendre_series(sources_, sources_, stiffness);
  system.diagonal().array() += regularisation;
  system(count, count) = 0;
  coefficients_ = solve_symmetric(system, Matrix::Identity(count + 1, count).eval());
}

Matrix SphericalSpline::potential(std::span<const Position> targets) const {
  const Index count = std::ssize(sources_);
  return product(legendre_series(targets, sources_, stiffness), coefficients_.topRows(count)).rowwise() +
         coefficients_.row(count);
}

Matrix SphericalSpline::source_density(std::span<const Position> targets) const {
  return product(legendre_series(targets, sources_, stiffness - 1), coefficients_.topRows(std::ssize(sources_)));
}

}  // namespace sulcus
