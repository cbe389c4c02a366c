#include "ml/classifiers/svm_solver.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace sulcus {

SvmSolver::SvmSolver(const RowMajor<float>& kernel, Index positives, const Vector& limits)
    : kernel_(&kernel),
      diagonal_(kernel.diagonal().cast<double>()),
      lowest_(-limits),
      highest_(limits),
      coefficients_(Vector::Zero(limits.size())),
      residuals_(Vector::Constant(limits.size(), -1)) {
  lowest_.head(positives).setZero();
  highest_.tail(limits.size() - positives).setZero();
  residuals_.head(positives).setOnes();
  find_extremes();
}

void SvmSolver::converge(double tolerance) {
  const std::int64_t rows = residuals_.size();
  std::int64_t steps_left = std::max(1000 * rows, 1'000'000'000 / rows);
  while (riser_residual_ - faller_residual_ >= tolerance) {
    if (--steps_left == 0) {
      throw Error(ErrorCode::numeric, "The SVM did not converge. Scale the features, or choose a smaller C.");
    }
    shift(best_partner());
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

void SvmSolver::find_extremes() {
  double largest = -std::numeric_limits<double>::infinity();
  double smallest = std::numeric_limits<double>::infinity();
  for (Index row = 0; row < residuals_.size(); ++row) {
    const double residual = residuals_(row);
    if (residual >= largest && coefficients_(row) < highest_(row)) {
      largest = residual;
      riser_ = row;
    }
    if (residual < smallest && coefficients_(row) > lowest_(row)) {
      smallest = residual;
    }
  }
  riser_residual_ = largest;
  faller_residual_ = smallest;
}

/// Of the objective along a shift from `other` to the riser. A sigmoid kernel can make it negative.
double SvmSolver::curvature(Index other) const {
  const double value = diagonal_(riser_) + diagonal_(other) - (2.0 * (*kernel_)(riser_, other));
  return value > 0 ? value : 1e-12;
}

Index SvmSolver::best_partner() const {
  Index best = 0;
  double best_gain = 0;
  for (Index row = 0; row < residuals_.size(); ++row) {
    const double slope = riser_residual_ - residuals_(row);
    if (coefficients_(row) > lowest_(row) && slope > 0) {
      const double gain = slope * slope / curvature(row);
      if (gain >= best_gain) {
        best_gain = gain;
        best = row;
      }
    }
  }
  return best;
}

void SvmSolver::shift(Index from) {
  const double room_above = highest_(riser_) - coefficients_(riser_);
  const double room_below = coefficients_(from) - lowest_(from);
  const double step = std::min({(riser_residual_ - residuals_(from)) / curvature(from), room_above, room_below});
  // A coefficient that reaches its limit must equal it, whatever the rounding.
  coefficients_(riser_) = step == room_above ? highest_(riser_) : coefficients_(riser_) + step;
  coefficients_(from) = step == room_below ? lowest_(from) : coefficients_(from) - step;
  residuals_ -= step * (kernel_->row(riser_).cast<double>() - kernel_->row(from).cast<double>()).transpose();
}

}  // namespace sulcus
