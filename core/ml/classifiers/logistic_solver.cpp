#include "ml/classifiers/logistic_solver.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/exponential.hpp"
#include "kernels/linear_algebra.hpp"
#include "ml/model_support.hpp"

// Newton's method, with conjugate gradients for each step. They are preconditioned by the Hessian that would hold if
// all rows were equally uncertain, which makes correlated and unscaled features as easy as any.
namespace sulcus {
namespace {

constexpr int most_newton_steps = 100;
constexpr int most_conjugate_steps = 100;
/// It stops after a step that promised to lower the objective by less than this share.
constexpr double precision = 1e-9;
/// A block of rows stays in the cache between its two products.
constexpr Index block_rows = 128;

double inner(const Matrix& a, const Matrix& b) { return a.cwiseProduct(b).sum(); }

/// The Cholesky factor of a matrix that rounding may have left just short of positive definite.
Matrix factor(Matrix symmetric) {
  symmetric.diagonal().array() = (symmetric.diagonal().array() * (1 + 1e-10)) + 1e-12;
  std::optional<Matrix> lower = cholesky(symmetric);
  if (!lower) {
    throw Error(ErrorCode::numeric, "Logistic regression can't handle features of these sizes. Standardise them.");
  }
  return std::move(*lower);
}

/// A·Aᵀ, by bands of rows in parallel.
Matrix parallel_gram(const Matrix& a, const Context& context) {
  Matrix result(a.rows(), a.rows());
  for_row_blocks(a.rows(), 64, context, [&](Index first, Index count) {
    result.block(first, first, count, a.rows() - first) =
        product_abt(a.middleRows(first, count), a.bottomRows(a.rows() - first));
  });
  return result.selfadjointView<Eigen::Upper>();
}

class Newton {
 public:
  Newton(const Matrix& centred, std::span<const int> labels, int classes, double c, const Context& context)
      : design_(centred.rows(), centred.cols() + 1),
        labels_(labels),
        free_(classes == 2 ? 1 : classes),
        c_(c),
        context_(&context),
        weights_(Matrix::Zero(free_, design_.cols())),
        logits_(Matrix::Zero(design_.rows(), classes)) {
    design_ << centred, Vector::Ones(centred.rows());
    scatter_ = parallel_gram(design_.transpose(), context);
  }

  /// A row for each class that is free to move.
  Matrix solve() {
    for (int step = 0; step < most_newton_steps; ++step) {
      Matrix all = logits_;
      softmax_rows(all);
      probabilities_ = all.rightCols(free_);
      for (Index row = 0; row < all.rows(); ++row) {
        --all(row, labels_[row]);
      }
      const Matrix gradient = pull_back(
          weights_, [&](Index first, Index count) -> Matrix { return all.middleRows(first, count).rightCols(free_); });
      const Matrix direction = newton_direction(gradient);
      if (!descend(direction, -inner(gradient, direction))) {
        break;
      }
    }
    return weights_;
  }

 private:
  /// The penalty's gradient at `weights`, plus C × residualsᵀ × design. `residuals` gives those of a block of rows.
  template <class Residuals>
  [[nodiscard]] Matrix pull_back(Matrix weights, const Residuals& residuals) const {
    std::vector<Matrix> parts((design_.rows() + block_rows - 1) / block_rows);
    for_row_blocks(design_.rows(), block_rows, *context_, [&](Index first, Index count) {
      parts[first / block_rows] = product_atb(residuals(first, count), design_.middleRows(first, count));
    });
    weights.rightCols(1).setZero();
    for (const Matrix& part : parts) {
      weights += c_ * part;
    }
    return weights;
  }

  [[nodiscard]] Matrix hessian_times(const Matrix& direction) const {
    return pull_back(direction, [&](Index first, Index count) -> Matrix {
      const auto probabilities = probabilities_.middleRows(first, count).array();
      const Matrix weighted = product_abt(design_.middleRows(first, count), direction).array() * probabilities;
      const Vector expected = weighted.rowwise().sum();
      return weighted.array() - (probabilities.colwise() * expected.array());
    });
  }

  [[nodiscard]] Matrix preconditioner() const {
    const double uncertainty = (probabilities_.array() * (1 - probabilities_.array())).mean();
    Matrix hessian = c_ * uncertainty * scatter_;
    hessian.diagonal().head(hessian.rows() - 1).array() += 1;
    return factor(std::move(hessian));
  }

  [[nodiscard]] Matrix newton_direction(const Matrix& gradient) const {
    const Matrix lower = preconditioner();
    Matrix solution = Matrix::Zero(gradient.rows(), gradient.cols());
    Matrix direction = solution;
    Matrix residual = -gradient;
    double first_size = 0;
    double last_size = 1;
    for (int step = 0; step < most_conjugate_steps; ++step) {
      const Matrix eased = solve_cholesky(lower, residual.transpose()).transpose();
      const double size = inner(residual, eased);
      first_size = step == 0 ? size : first_size;
      if (size <= 1e-2 * first_size) {
        break;
      }
      direction = eased + (size / last_size * direction);
      const Matrix bent = hessian_times(direction);
      const double curvature = inner(direction, bent);
      if (curvature <= 0) {
        break;
      }
      solution += size / curvature * direction;
      residual -= size / curvature * bent;
      last_size = size;
    }
    return solution;
  }

  [[nodiscard]] double objective(const Matrix& weights, const Matrix& logits) const {
    const Vector highest = logits.rowwise().maxCoeff();
    const Matrix shifted = logits.colwise() - highest;
    Matrix odds = shifted;
    exponentiate(odds);
    double loss = odds.rowwise().sum().array().log().sum();
    for (Index row = 0; row < logits.rows(); ++row) {
      loss -= shifted(row, labels_[row]);
    }
    return (weights.leftCols(weights.cols() - 1).squaredNorm() / 2) + (c_ * loss);
  }

  /// Halves the step until it keeps a part of its promise. False when there is nothing more to gain.
  bool descend(const Matrix& direction, double promise) {
    Matrix change = Matrix::Zero(logits_.rows(), logits_.cols());
    change.rightCols(free_) = product_abt(design_, direction);
    const double before = objective(weights_, logits_);
    for (int halvings = 0; halvings < 40; ++halvings) {
      const double length = std::ldexp(1.0, -halvings);
      Matrix weights = weights_ + (length * direction);
      Matrix logits = logits_ + (length * change);
      if (objective(weights, logits) <= before - (1e-4 * length * promise)) {
        weights_ = std::move(weights);
        logits_ = std::move(logits);
        return promise > precision * before;
      }
    }
    return false;
  }

  /// The rows, and a column of ones for the intercept.
  Matrix design_;
  std::span<const int> labels_;
  Index free_;
  double c_;
  const Context* context_;
  Matrix weights_;
  Matrix logits_;
  Matrix scatter_;
  Matrix probabilities_;
};

/// With more columns than rows, the weights lie in the span of the rows. A Cholesky factor of the rows' inner products
/// holds their coordinates in that span, so the same problem is solved with as many columns as rows.
Matrix solve_wide(const Matrix& centred, std::span<const int> labels, int classes, double c, const Context& context) {
  const Matrix lower = factor(parallel_gram(centred, context));
  const Matrix reduced = Newton(lower, labels, classes, c, context).solve();
  const Matrix mixture = solve_cholesky(lower, product_abt(lower, reduced.leftCols(lower.cols())));
  Matrix weights(reduced.rows(), centred.cols() + 1);
  weights << product_atb(mixture, centred), reduced.rightCols(1);
  return weights;
}

}  // namespace

Matrix solve_logistic(const Matrix& rows, std::span<const int> labels, int classes, double c, const Context& context) {
  const Matrix mean = rows.colwise().mean();
  const Matrix centred = rows.rowwise() - mean.row(0);
  const Matrix free = rows.cols() > rows.rows() ? solve_wide(centred, labels, classes, c, context)
                                                : Newton(centred, labels, classes, c, context).solve();
  Matrix weights = Matrix::Zero(classes, free.cols());
  weights.bottomRows(free.rows()) = free;
  weights.rightCols(1) -= product_abt(weights.leftCols(rows.cols()), mean);
  return weights;
}

}  // namespace sulcus
