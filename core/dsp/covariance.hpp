#pragma once

#include <cstdint>

#include "kernels/linear_algebra.hpp"

namespace sulcus {

enum class CovarianceEstimator : std::uint8_t { sample, oas, ledoit_wolf };

/// Ledoit and Wolf's weight for the scaled identity, from centred samples (rows) of some variables (columns).
double ledoit_wolf_shrinkage(const MatrixView& centred);

/// The covariance of the rows of `signals`, as scikit-learn estimates it, but shrunk towards the scaled identity by at
/// least `least_shrinkage`. It is positive definite whatever their rank, unless all are flat.
Matrix estimate_covariance(const Eigen::Ref<const Signals>& signals, CovarianceEstimator estimator,
                           double least_shrinkage);

}  // namespace sulcus
