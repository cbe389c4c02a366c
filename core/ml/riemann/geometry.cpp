#include "ml/riemann/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

namespace sulcus {
namespace {

/// The last step is taken once the mean tangent vector is this short beside the matrices' own distances, and leaves
/// about a tenth of it. Another sample of epochs would move the mean a thousand times as far.
constexpr double mean_tolerance = 1e-3;
constexpr int most_mean_steps = 50;
/// Sums run over pieces of a fixed size, so that they don't depend on the number of threads.
constexpr Index matrices_per_piece = 4;

/// Rounding can leave the least eigenvalues of a nearly singular matrix at or below zero.
Vector kept_positive(const Vector& eigenvalues) {
  return eigenvalues.cwiseMax(std::max(1e-15 * eigenvalues.maxCoeff(), std::numeric_limits<double>::min()));
}

struct Pull {
  /// The mean of the tangent vectors, which is zero at the Riemannian mean.
  Matrix direction;
  double mean_squared_distance = 0;
};

Pull pull_at(const Matrix& whitener, std::span<const MatrixMap> matrices, const Context& context) {
  const Index count = std::ssize(matrices);
  const Pull none{Matrix::Zero(whitener.rows(), whitener.rows())};
  std::vector<Pull> pieces((count + matrices_per_piece - 1) / matrices_per_piece, none);
  context.parallel_for(std::ssize(pieces), [&](Index piece) {
    for (Index index = piece; index < count; index += std::ssize(pieces)) {
      const Matrix tangent = matrix_log(congruence(whitener, matrices[index]));
      pieces[piece].direction += tangent;
      pieces[piece].mean_squared_distance += tangent.squaredNorm();
    }
  });
  Pull total = none;
  for (const Pull& piece : pieces) {
    total.direction += piece.direction / count;
    total.mean_squared_distance += piece.mean_squared_distance / count;
  }
  return total;
}

}  // namespace

Matrix matrix_log(const MatrixView& positive) {
  const Eigensystem system = symmetric_eigen(positive);
  return compose(system.vectors, kept_positive(system.values).array().log());
}

Matrix matrix_exp(const MatrixView& symmetric) {
  const Eigensystem system = symmetric_eigen(symmetric);
  return compose(system.vectors, system.values.array().exp());
}

Matrix inverse_square_root(const MatrixView& positive) {
  const Eigensystem system = symmetric_eigen(positive);
  return compose(system.vectors, kept_positive(system.values).cwiseSqrt().cwiseInverse());
}

Matrix arithmetic_mean(std::span<const MatrixMap> matrices) {
  const double weight = 1.0 / matrices.size();
  const Index order = matrices.front().rows();
  Matrix sum = Matrix::Zero(order, order);
  // Reading takes longer than adding, and they are symmetric.
  const auto add_lower = [&](const auto& term) {
    for (Index row = 0; row < order; ++row) {
      const Index count = std::min((row | 1) + 1, order);
      sum.row(row).head(count) += term.row(row).head(count);
    }
  };
  for (; matrices.size() >= 4; matrices = matrices.subspan(4)) {
    add_lower((matrices[0] + matrices[1]) + (matrices[2] + matrices[3]));
  }
  std::ranges::for_each(matrices, add_lower);
  sum *= weight;
  return sum.selfadjointView<Eigen::Lower>();
}

// Gradient descent with Barzilai and Borwein's step. The whitener moves along each geodesic, which carries the last
// gradient with it, so that the two can be compared.
Matrix whitener_of_mean(std::span<const MatrixMap> matrices, const Context& context) {
  Matrix whitener = inverse_square_root(arithmetic_mean(matrices));
  Matrix last;
  double step = 1;
  for (int taken = 0; taken < most_mean_steps; ++taken) {
    const Pull pull = pull_at(whitener, matrices, context);
    if (taken > 0) {
      const Matrix change = last - pull.direction;
      const double estimate = step * last.cwiseProduct(change).sum() / change.squaredNorm();
      step = estimate > 0 ? std::min(estimate, 1.0) : step / 2;
    }
    whitener = product(matrix_exp(Matrix(pull.direction * (-step / 2))), whitener);
    last = pull.direction;
    if (last.norm() <= mean_tolerance * std::sqrt(pull.mean_squared_distance + mean_tolerance)) {
      break;
    }
  }
  const Eigensystem inverse_mean = symmetric_eigen(gram_of_columns(whitener));
  return compose(inverse_mean.vectors, kept_positive(inverse_mean.values).cwiseSqrt());
}

double squared_distance(const MatrixView& whitener, const MatrixView& positive) {
  return kept_positive(symmetric_eigenvalues(congruence(whitener, positive))).array().log().square().sum();
}

Eigen::RowVectorXd pack(const MatrixView& symmetric) {
  const Index order = symmetric.rows();
  Eigen::RowVectorXd packed(packed_size(order));
  for (Index row = 0, first = 0; row < order; first += order - row, ++row) {
    packed.segment(first, order - row) = std::numbers::sqrt2 * symmetric.row(row).tail(order - row);
    packed[first] = symmetric(row, row);
  }
  return packed;
}

Matrix unpack(const Eigen::Ref<const Eigen::RowVectorXd>& packed, Index order) {
  Matrix symmetric(order, order);
  for (Index row = 0, first = 0; row < order; first += order - row, ++row) {
    symmetric.row(row).tail(order - row) = packed.segment(first, order - row) * (std::numbers::sqrt2 / 2);
    symmetric(row, row) = packed[first];
    symmetric.col(row).tail(order - row) = symmetric.row(row).tail(order - row).transpose();
  }
  return symmetric;
}

}  // namespace sulcus
