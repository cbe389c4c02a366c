#pragma once

#include <span>

#include "kernels/linear_algebra.hpp"

namespace sulcus {

/// w·S·wᵀ for each row w of `filters` (the result's columns), and each symmetric S that starts at one of `matrices`.
/// It reads only their lower triangles.
Matrix quadratic_forms(std::span<const double* const> matrices, const MatrixView& filters);

}  // namespace sulcus
