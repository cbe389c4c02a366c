#pragma once

#include "base/matrix.hpp"

namespace sulcus {

/// Separates two classes by sequential minimal optimisation. It picks its pairs of rows by the second-order rule of
/// Fan, Chen and Lin (2005), as scikit-learn's solver does, so the two also agree where a loose tolerance stops early.
class SvmSolver {
 public:
  /// The first `positives` rows are of one class and the rest of the other. `limits` is each row's C.
  /// `kernel` must outlive the solver.
  SvmSolver(const RowMajor<float>& kernel, Index positives, const Vector& limits);

  /// Calling it again with a tighter tolerance goes on from where it stopped.
  void converge(double tolerance);
  /// The decision is Σ coefficient × kernel + bias, and positive for the first class.
  [[nodiscard]] const Vector& coefficients() const { return coefficients_; }
  [[nodiscard]] double bias() const;

 private:
  void place(Index row, double coefficient);
  void find_extremes();
  void step();

  const RowMajor<float>* kernel_;
  Vector diagonal_;
  Vector lowest_;
  Vector highest_;
  Vector coefficients_;
  /// Each row's label (±1) less its decision without the bias.
  Vector residuals_;
  /// Zero where a coefficient can rise or fall, and otherwise infinite. Masks let SIMD do what branches would.
  Vector cannot_rise_;
  Vector cannot_fall_;
  Vector curvatures_;
  Vector merits_;
  /// Of the rows whose coefficient can rise, the one with the largest residual.
  Index riser_ = 0;
  double riser_residual_ = 0;
  /// The smallest residual of the rows whose coefficient can fall.
  double faller_residual_ = 0;
};

}  // namespace sulcus
