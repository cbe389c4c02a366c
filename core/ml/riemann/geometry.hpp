#pragma once

#include <span>

#include "base/context.hpp"
#include "kernels/linear_algebra.hpp"

// The affine-invariant geometry of symmetric positive definite matrices.
namespace sulcus {

using MatrixMap = Eigen::Map<const Matrix>;

/// A window without any signal has a covariance of zero. It says nothing, and takes no part in means or distances.
inline bool is_blank(const MatrixView& covariance) { return !(covariance.trace() > 0); }

Matrix matrix_log(const MatrixView& positive);
Matrix matrix_exp(const MatrixView& symmetric);
Matrix inverse_square_root(const MatrixView& positive);

Matrix arithmetic_mean(std::span<const MatrixMap> matrices);

/// The symmetric W with W·M·W = I, for the Riemannian mean M of at least one matrix: the point with the least sum of
/// squared distances to them.
Matrix whitener_of_mean(std::span<const MatrixMap> matrices, const Context& context);

/// From the matrix that `whitener` takes to the identity.
double squared_distance(const MatrixView& whitener, const MatrixView& positive);

constexpr Index packed_size(Index order) { return order * (order + 1) / 2; }
/// The upper triangle row by row, times √2 off the diagonal, so that lengths and angles stay as they were.
Eigen::RowVectorXd pack(const MatrixView& symmetric);
Matrix unpack(const Eigen::Ref<const Eigen::RowVectorXd>& packed, Index order);

}  // namespace sulcus
