#include "kernels/linear_algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/tiled_product.hpp"

namespace sulcus {

namespace {

Matrix double_product(const StridedMatrix<double>& a, const StridedMatrix<double>& b, bool lower_only = false) {
  Matrix result(a.rows, b.columns);
  tiled_product<double>(a, b, result, lower_only);
  return result;
}

Matrix mirrored(Matrix lower) {
  for (Index row = 1; row < lower.rows(); ++row) {
    lower.col(row).head(row) = lower.row(row).head(row).transpose();
  }
  return lower;
}

Matrix symmetric_product(const StridedMatrix<double>& a, const StridedMatrix<double>& b) {
  return mirrored(double_product(a, b, true));
}

/// By squares of the lower triangle, which gives the same bits as one product.
Matrix parallel_gram(const StridedMatrix<double>& a, const Context& context) {
  const Index side = a.rows > 512 ? 128 : 64;
  const Index bands = (a.rows + side - 1) / side;
  const auto band = [&](Index first) {
    return StridedMatrix{a.data + (first * a.row_step), std::min(side, a.rows - first), a.columns, a.row_step,
                         a.column_step};
  };
  Matrix result(a.rows, a.rows);
  context.parallel_for(bands * bands, [&](Index square) {
    const Index row = square / bands * side;
    const Index column = square % bands * side;
    if (column <= row) {
      tiled_product<double>(band(row), band(column).transposed(),
                            result.block(row, column, band(row).rows, band(column).rows), row == column);
    }
  });
  return mirrored(std::move(result));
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

Matrix gram(const MatrixView& a, const Context& context) { return parallel_gram(strided(a), context); }

Matrix gram_of_columns(const MatrixView& a, const Context& context) {
  return parallel_gram(strided(a).transposed(), context);
}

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

Matrix solve_cholesky(const Matrix& lower, Matrix b) {
  lower.triangularView<Eigen::Lower>().solveInPlace(b);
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
