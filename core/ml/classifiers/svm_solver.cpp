#include "ml/classifiers/svm_solver.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace sulcus {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace

SvmSolver::SvmSolver(const RowMajor<float>& kernel, Index positives, const Vector& limits)
    : kernel_(&kernel),
      lowest_(-limits),
      highest_(limits),
      coefficients_(limits.size()),
      rows_{.diagonal = Vector::Zero(kernel.cols()),
            .residuals = Vector::Constant(kernel.cols(), -1),
            .cannot_rise = Vector::Constant(kernel.cols(), infinity),
            .cannot_fall = Vector::Constant(kernel.cols(), infinity)} {
  lowest_.head(positives).setZero();
  highest_.tail(limits.size() - positives).setZero();
  rows_.diagonal.head(limits.size()) = kernel.diagonal().cast<double>();
  rows_.residuals.head(positives).setOnes();
  for (Index row = 0; row < limits.size(); ++row) {
    place(row, 0);
  }
  extremes_ = shift_residuals(rows_, 0, kernel.data(), kernel.data());
}

void SvmSolver::converge(double tolerance) {
  const std::int64_t rows = coefficients_.size();
  std::int64_t steps_left = std::max(1000 * rows, 1'000'000'000 / rows);
  while (extremes_.riser_residual - extremes_.faller_residual >= tolerance) {
    if (--steps_left == 0) {
      throw Error(ErrorCode::numeric, "The SVM did not converge. Scale the features, or choose a smaller C.");
    }
    step();
  }
}

double SvmSolver::bias() const {
  double sum = 0;
  int free = 0;
  for (Index row = 0; row < coefficients_.size(); ++row) {
    if (lowest_(row) < coefficients_(row) && coefficients_(row) < highest_(row)) {
      sum += rows_.residuals(row);
      ++free;
    }
  }
  return free > 0 ? sum / free : (extremes_.riser_residual + extremes_.faller_residual) / 2;
}

void SvmSolver::place(Index row, double coefficient) {
  coefficients_(row) = coefficient;
  rows_.cannot_rise(row) = coefficient < highest_(row) ? 0 : infinity;
  rows_.cannot_fall(row) = coefficient > lowest_(row) ? 0 : infinity;
}

/// Shifts weight to the riser from the row where that gains most.
void SvmSolver::step() {
  const Index riser = extremes_.riser;
  const float* const riser_kernel = kernel_->row(riser).data();
  const Index faller = best_faller(rows_, extremes_, riser_kernel);
  const auto curvature = curvature_of<double>(rows_.diagonal(faller), riser_kernel[faller], rows_.diagonal(riser));

  const double room_above = highest_(riser) - coefficients_(riser);
  const double room_below = coefficients_(faller) - lowest_(faller);
  const double shift =
      std::min({(extremes_.riser_residual - rows_.residuals(faller)) / curvature, room_above, room_below});
  // A coefficient that reaches its limit must equal it, whatever the rounding.
  place(riser, shift == room_above ? highest_(riser) : coefficients_(riser) + shift);
  place(faller, shift == room_below ? lowest_(faller) : coefficients_(faller) - shift);
  extremes_ = shift_residuals(rows_, shift, riser_kernel, kernel_->row(faller).data());
}

}  // namespace sulcus
