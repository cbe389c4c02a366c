#pragma once

#include <span>

#include "base/context.hpp"
#include "base/matrix.hpp"

// Both take white, centred signals in blocks of samples, and start from an orthogonal matrix.
namespace sulcus {

struct Unmixing {
  Matrix matrix;
  int iterations = 0;
  bool converged = false;
};

/// The orthogonal matrix nearest to a square one: (W·Wᵀ)^(-1/2)·W.
Matrix nearest_orthogonal(const Matrix& matrix);

/// Hyvärinen's symmetric FastICA with the log-cosh contrast, as in scikit-learn.
Unmixing fast_ica(std::span<const Signals> white, Matrix start, int most_iterations, const Context& context);

/// Ablin, Cardoso and Gramfort's Picard: preconditioned L-BFGS on the likelihood of extended Infomax.
Unmixing picard(std::span<const Signals> white, Matrix start, int most_iterations, const Context& context);

}  // namespace sulcus
