#include "kernels/linear_algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <cmath>
#include <limits>

#include "kernels/double_product.hpp"

namespace sulcus {

namespace {

StridedMatrix strided(const MatrixView& a) { return {a.data(), a.rows(), a.cols(), a.outerStride(), 1}; }

Matrix symmetric_product(const StridedMatrix& a, const StridedMatrix& b) {
  Matrix result = double_product(a, b, true);
  for (Index row = 1; row < result.rows(); ++row) {
    result.col(row).head(row) = result.row(row).head(row).transpose();
  }
  return result;
}

using Solver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

Solver decompose(const MatrixView& symmetric, int options) {
  Solver solver;
  if (!symmetric.allFinite() || solver.compute(symmetric.transpose(), options).info() != Eigen::Success) {
    throw Error(ErrorCode::numeric, "A matrix could not be decomposed: its numbers are missing or too large.");
  }
  return solver;
}

}  // namespace

Matrix product(const MatrixView& a, const MatrixView& b) { return double_product(strided(a), strided(b)); }

Matrix product_abt(const MatrixView& a, const MatrixView& b) {
  return double_product(strided(a), strided(b).transposed());
}

Matrix product_atb(const MatrixView& a, const MatrixView& b) {
  return double_product(strided(a).transposed(), strided(b));
}

Matrix gram(const MatrixView& a) { return symmetric_product(strided(a), strided(a).transposed()); }

Matrix gram_of_columns(const MatrixView& a) { return symmetric_product(strided(a).transposed(), strided(a)); }

Matrix congruence(const MatrixView& w, const MatrixView& symmetric) {
  return symmetric_product(strided(product(w, symmetric)), strided(w).transposed());
}

Eigensystem symmetric_eigen(const MatrixView& symmetric) {
  const Solver solver = decompose(symmetric, Eigen::ComputeEigenvectors);
  return {solver.eigenvalues(), solver.eigenvectors().transpose()};
}

Vector symmetric_eigenvalues(const MatrixView& symmetric) {
  return decompose(symmetric, Eigen::EigenvaluesOnly).eigenvalues();
}

Matrix compose(const MatrixView& vectors, const Vector& values) {
  return symmetric_product(strided(vectors).transposed(), strided(Matrix(values.asDiagonal() * vectors)));
}

std::optional<Matrix> cholesky(const MatrixView& symmetric) {
  const Eigen::LLT<Eigen::MatrixXd, Eigen::Lower> factors(symmetric.transpose());
  if (factors.info() != Eigen::Success) {
    return std::nullopt;
  }
  return Matrix(factors.matrixL());
}

Matrix solve_lower(const Matrix& lower, Matrix b) {
  lower.triangularView<Eigen::Lower>().solveInPlace(b);
  return b;
}

Matrix solve_cholesky(const Matrix& lower, Matrix b) {
  b = solve_lower(lower, std::move(b));
  lower.transpose().triangularView<Eigen::Upper>().solveInPlace(b);
  return b;
}

Matrix solve_symmetric(const MatrixView& symmetric, const MatrixView& b) {
  const Eigensystem system = symmetric_eigen(symmetric);
  const double negligible = system.values.cwiseAbs().maxCoeff() * static_cast<double>(symmetric.rows()) *
                            std::numeric_limits<double>::epsilon();
  const Vector inverse = system.values.unaryExpr([=](double x) { return std::abs(x) > negligible ? 1 / x : 0.0; });
  return product_atb(system.vectors, Matrix(inverse.asDiagonal() * product(system.vectors, b)));
}

}  // namespace sulcus
