#pragma once

#include <optional>

#include "base/context.hpp"
#include "base/matrix.hpp"

// Eigen's decompositions are large and slow to compile, so they are instantiated once, behind these.
namespace sulcus {

/// A matrix, a map, or a block of either, without a copy.
using MatrixView = Eigen::Ref<const Matrix>;

/// A·B
Matrix product(const MatrixView& a, const MatrixView& b);
/// A·Bᵀ
Matrix product_abt(const MatrixView& a, const MatrixView& b);
/// Aᵀ·B
Matrix product_atb(const MatrixView& a, const MatrixView& b);
/// A·Aᵀ, exactly symmetric.
Matrix gram(const MatrixView& a);
Matrix gram(const MatrixView& a, const Context& context);
/// Aᵀ·A, exactly symmetric.
Matrix gram_of_columns(const MatrixView& a);
Matrix gram_of_columns(const MatrixView& a, const Context& context);
/// W·S·Wᵀ for a symmetric S.
Matrix congruence(const MatrixView& w, const MatrixView& symmetric);

struct Eigensystem {
  /// In rising order.
  Vector values;
  /// A row for each value, of length 1.
  Matrix vectors;
};

/// Throws if the matrix holds a number that is not finite.
Eigensystem symmetric_eigen(const MatrixView& symmetric);
Vector symmetric_eigenvalues(const MatrixView& symmetric);
/// The symmetric matrix with these eigenvectors (rows) and eigenvalues.
Matrix compose(const MatrixView& vectors, const Vector& values);

/// The lower triangle L with L·Lᵀ = A, unless A is not positive definite.
std::optional<Matrix> cholesky(const MatrixView& symmetric);
/// X with L·Lᵀ·X = B.
Matrix solve_cholesky(const Matrix& lower, Matrix b);
/// The shortest X that solves A·X = B as well as it can be solved. A may be indefinite or singular.
Matrix solve_symmetric(const MatrixView& symmetric, const MatrixView& b);

}  // namespace sulcus
