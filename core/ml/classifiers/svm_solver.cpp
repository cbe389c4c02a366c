#include "ml/classifiers/svm_solver.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace sulcus {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Of equals, the last.
Index place_of_largest(const Vector& values) {
  const double largest = values.maxCoeff();
  Index place = values.size() - 1;
  while (place > 0 && values(place) != largest) {
    --place;
  }
  return place;
}

}  // namespace

SvmSolver::SvmSolver(const RowMajor<float>& kernel, Index positives, const Vector& limits)
    : kernel_(&kernel),
      diagonal_(kernel.diagonal().cast<double>()),
      lowest_(-limits),
      highest_(limits),
      coefficients_(limits.size()),
      residuals_(Vector::Constant(limits.size(), -1)),
      cannot_rise_(limits.size()),
      cannot_fall_(limits.size()) {
  lowest_.head(positives).setZero();
  highest_.tail(limits.size() - positives).setZero();
  residuals_.head(positives).setOnes();
  for (Index row = 0; row < limits.size(); ++row) {
    place(row, 0);
  }
  find_extremes();
}

void SvmSolver::converge(double tolerance) {
  const std::int64_t rows = residuals_.size();
  std::int64_t steps_left = std::max(1000 * rows, 1'000'000'000 / rows);
  while (riser_residual_ - faller_residual_ >= tolerance) {
    if (--steps_left == 0) {
      throw Error(ErrorCode::numeric, "The SVM did not converge. Scale the features, or choose a smaller C.");
    }
    step();
    find_extremes();
  }
}

double SvmSolver::bias() const {
  double sum = 0;
  int free = 0;
  for (Index row = 0; row < residuals_.size(); ++row) {
    if (lowest_(row) < coefficients_(row) && coefficients_(row) < highest_(row)) {
      sum += residuals_(row);
      ++free;
    }
  }
  return free > 0 ? sum / free : (riser_residual_ + faller_residual_) / 2;
}

void SvmSolver::place(Index row, double coefficient) {
  coefficients_(row) = coefficient;
  cannot_rise_(row) = coefficient < highest_(row) ? 0 : infinity;
  cannot_fall_(row) = coefficient > lowest_(row) ? 0 : infinity;
}

void SvmSolver::find_extremes() {
  merits_ = residuals_ - cannot_rise_;
  riser_ = place_of_largest(merits_);
  riser_residual_ = merits_(riser_);
  faller_residual_ = (residuals_ + cannot_fall_).minCoeff();
}

/// Shifts weight to the riser from the row where that gains most.
void SvmSolver::step() {
  const auto kernel_row = [&](Index row) { return kernel_->row(row).transpose().cast<double>(); };
  // A sigmoid kernel can make a curvature negative.
  curvatures_ = ((diagonal_ - (2 * kernel_row(riser_))).array() + diagonal_(riser_)).max(1e-12);
  merits_ = (riser_residual_ - (residuals_ + cannot_fall_).array()).max(0.0).square() / curvatures_.array();
  const Index faller = place_of_largest(merits_);

  const double room_above = highest_(riser_) - coefficients_(riser_);
  const double room_below = coefficients_(faller) - lowest_(faller);
  const double shift = std::min({(riser_residual_ - residuals_(faller)) / curvatures_(faller), room_above, room_below});
  // A coefficient that reaches its limit must equal it, whatever the rounding.
  place(riser_, shift == room_above ? highest_(riser_) : coefficients_(riser_) + shift);
  place(faller, shift == room_below ? lowest_(faller) : coefficients_(faller) - shift);
  residuals_ -= shift * (kernel_row(riser_) - kernel_row(faller));
}

}  // namespace sulcus
