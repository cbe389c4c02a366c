#pragma once

#include "kernels/linear_algebra.hpp"

namespace sulcus {

/// w·S·wᵀ for each row w of `filters` (the result's columns), and each symmetric S that a row of `matrices` holds.
/// It reads only their lower triangles.
Matrix quadratic_forms(const MatrixView& matrices, const MatrixView& filters);

}  // namespace sulcus
