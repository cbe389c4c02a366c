#pragma once

#include "base/matrix.hpp"
#include "kernels/pair.hpp"

// The two passes over all rows that each step of an SVM's solver makes.
namespace sulcus {

/// Each list has an even length, and so have the rows of the kernel matrix.
struct MarginRows {
  /// Each row's kernel with itself.
  Vector diagonal;
  /// Each row's label (±1) less its decision without the bias.
  Vector residuals;
  /// Zero where a coefficient can rise or fall, and otherwise infinite. Masks let SIMD do what branches would.
  Vector cannot_rise;
  Vector cannot_fall;
};

struct MarginExtremes {
  /// Of the rows whose coefficient can rise, the last with the largest residual.
  Index riser = 0;
  double riser_residual = 0;
  /// The smallest residual of the rows whose coefficient can fall.
  double faller_residual = 0;
};

/// Of the objective, as weight shifts between a row and the riser. A sigmoid kernel can make it negative.
template <class Number>
Number curvature_of(const Number& own_kernel, const Number& shared_kernel, const Number& riser_kernel) {
  constexpr double least = 1e-12;
  return xsimd::max((own_kernel - (shared_kernel + shared_kernel)) + riser_kernel, Number(least));
}

/// The row from which it gains most to shift weight to the riser, and of equals the last.
Index best_faller(const MarginRows& rows, const MarginExtremes& extremes, const float* riser_kernel);
/// Takes shift × (riser_kernel − faller_kernel) from the residuals.
MarginExtremes shift_residuals(MarginRows& rows, double shift, const float* riser_kernel, const float* faller_kernel);

}  // namespace sulcus
