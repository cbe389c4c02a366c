#include <cmath>
#include <deque>
#include <optional>

#include "dsp/ica/block_mean.hpp"
#include "dsp/ica/solvers.hpp"
#include "kernels/float_product.hpp"
#include "kernels/linear_algebra.hpp"

namespace sulcus {
namespace {

/// Samples are float32, which leaves the loss too coarse to go much further.
constexpr double tolerance = 1e-3;
constexpr std::size_t memory_length = 7;
constexpr int most_halvings = 10;
constexpr double least_curvature = 0.01;

double inner(const Matrix& a, const Matrix& b) { return a.cwiseProduct(b).sum(); }

/// The means that the likelihood needs of the sources y = W·x. A source's log density is -y²/2 - sign · log cosh y,
/// where the sign is 1 for a heavy-tailed source and -1 for a light-tailed one.
struct Point {
  Matrix unmixing;
  Matrix covariance;
  /// Of tanh(yᵢ) · yⱼ.
  Matrix tanh_products;
  Vector tanh_slopes;
  /// Of tanh′(y) · y².
  Vector weighted_slopes;
  Vector log_coshes;

  [[nodiscard]] Vector best_signs() const {
    const Vector criterion = tanh_slopes.cwiseProduct(covariance.diagonal()) - tanh_products.diagonal();
    return criterion.unaryExpr([](double value) { return value < 0 ? -1.0 : 1.0; });
  }

  [[nodiscard]] double loss(const Vector& signs) const {
    const std::optional<Matrix> root = cholesky(covariance);
    return root ? signs.dot(log_coshes) + (covariance.trace() / 2) - root->diagonal().array().log().sum() : INFINITY;
  }

  /// With respect to E in W ← (I + E)·W.
  [[nodiscard]] Matrix gradient(const Vector& signs) const {
    return (signs.asDiagonal() * tanh_products) + covariance - Matrix::Identity(signs.size(), signs.size());
  }

  /// Divides by the Hessian that independent sources would have, which couples only Eᵢⱼ with Eⱼᵢ.
  [[nodiscard]] Matrix precondition(const Matrix& step, const Vector& signs) const {
    const auto curvature = [&](Index i, Index j) { return (1 + (signs[i] * tanh_slopes[i])) * covariance(j, j); };
    return Matrix::NullaryExpr(step.rows(), step.cols(), [&](Index i, Index j) {
      if (i == j) {
        return step(i, i) / (1 + covariance(i, i) + (signs[i] * weighted_slopes[i]));
      }
      const double own = curvature(i, j);
      const double other = curvature(j, i);
      const double lift = std::max(least_curvature - ((own + other - std::hypot(own - other, 2)) / 2), 0.0);
      return (((other + lift) * step(i, j)) - step(j, i)) / (((own + lift) * (other + lift)) - 1);
    });
  }
};

Point evaluate(std::span<const Signals> white, const Matrix& unmixing, const Context& context) {
  const Index order = unmixing.rows();
  const Signals weights = unmixing.cast<float>();
  const Matrix means = mean_over_blocks(white, context, [&](const Signals& block) {
    Signals sources(order, block.cols());
    float_product(weights, block, sources);
    const Signals scores = sources.array().tanh();
    Signals products(order, order);
    float_product_abt(scores, sources, products);
    Matrix sums(order, order + 3);
    sums.leftCols(order) = products.cast<double>();
    for (Index row = 0; row < order; ++row) {
      const auto source = sources.row(row).array();
      const auto score = scores.row(row).array();
      sums.row(row).tail(3) << (1 - score.square()).sum(), ((1 - score.square()) * source.square()).sum(),
          (source.abs() - (1 + score.abs()).log()).sum();
    }
    return sums;
  });
  const Matrix rounded = weights.cast<double>();
  return {rounded, gram(rounded), means.leftCols(order), means.col(order), means.col(order + 1), means.col(order + 2)};
}

struct Move {
  Matrix step;
  Matrix gradient_change;
};

/// L-BFGS's two loops, around Picard's preconditioner.
Matrix descent_direction(const Point& point, const Vector& signs, const std::deque<Move>& moves) {
  Matrix direction = point.gradient(signs);
  std::vector<double> shares(moves.size());
  for (Index index = std::ssize(moves) - 1; index >= 0; --index) {
    const auto& [step, change] = moves[index];
    shares[index] = inner(step, direction) / inner(step, change);
    direction -= shares[index] * change;
  }
  direction = point.precondition(direction, signs);
  for (Index index = 0; index < std::ssize(moves); ++index) {
    const auto& [step, change] = moves[index];
    direction += (shares[index] - (inner(change, direction) / inner(step, change))) * step;
  }
  return -direction;
}

/// Halves `step` until it lowers the loss.
std::optional<Point> search_line(std::span<const Signals> white, const Point& from, const Vector& signs, Matrix& step,
                                 const Context& context) {
  const double loss = from.loss(signs);
  for (int halving = 0; halving < most_halvings; ++halving, step /= 2) {
    Point point = evaluate(white, from.unmixing + product(step, from.unmixing), context);
    if (point.loss(signs) < loss) {
      return point;
    }
  }
  return std::nullopt;
}

}  // namespace

Unmixing picard(std::span<const Signals> white, Matrix start, int most_iterations, const Context& context) {
  Unmixing result{.matrix = std::move(start)};
  Point point = evaluate(white, result.matrix, context);
  Vector signs = point.best_signs();
  std::deque<Move> moves;
  for (; !result.converged && result.iterations < most_iterations; ++result.iterations) {
    Matrix step = descent_direction(point, signs, moves);
    std::optional<Point> next = search_line(white, point, signs, step, context);
    if (!next && moves.empty()) {
      break;
    }
    if (next && next->best_signs() == signs) {
      moves.push_back({std::move(step), next->gradient(signs) - point.gradient(signs)});
    } else {
      moves.clear();
    }
    if (moves.size() > memory_length) {
      moves.pop_front();
    }
    point = std::move(next).value_or(point);
    signs = point.best_signs();
    result.converged = point.gradient(signs).cwiseAbs().maxCoeff() < tolerance;
  }
  result.matrix = point.unmixing;
  return result;
}

}  // namespace sulcus
