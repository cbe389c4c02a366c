#pragma once

#include "kernels/margin_passes.hpp"

namespace sulcus {

/// Separates two classes by sequential minimal optimisation. It picks its pairs of rows by the second-order rule of
/// Fan, Chen and Lin (2005), as scikit-learn's solver does, so the two also agree where a loose tolerance stops early.
class SvmSolver {
 public:
  /// The first `positives` rows are of one class and the rest of the other. `limits` is each row's C.
  /// `kernel` must outlive the solver, and have a spare column of zeros if its order is odd.
  SvmSolver(const RowMajor<float>& kernel, Index positives, const Vector& limits);

  /// Calling it again with a tighter tolerance goes on from where it stopped.
  void converge(double tolerance);
  /// The decision is Σ coefficient × kernel + bias, and positive for the first class.
  [[nodiscard]] const Vector& coefficients() const { return coefficients_; }
  [[nodiscard]] double bias() const;

 private:
  void place(Index row, double coefficient);
  void step();

  const RowMajor<float>* kernel_;
  Vector lowest_;
  Vector highest_;
  Vector coefficients_;
  MarginRows rows_;
  MarginExtremes extremes_;
};

}  // namespace sulcus
