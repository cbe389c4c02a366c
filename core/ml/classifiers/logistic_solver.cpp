#include "ml/classifiers/logistic_solver.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/exponential.hpp"
#include "kernels/linear_algebra.hpp"
#include "kernels/tiled_product.hpp"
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

/// The rows less `mean`, and a column of ones for the intercept.
Matrix design_of(const Matrix& rows, const Eigen::RowVectorXd& mean, const Context& context) {
  Matrix design(rows.rows(), rows.cols() + 1);
  for_row_blocks(rows.rows(), block_rows, context, [&](Index first, Index count) {
    design.block(first, 0, count, rows.cols()) = rows.middleRows(first, count).rowwise() - mean;
    design.block(first, rows.cols(), count, 1).setOnes();
  });
  return design;
}

/// Weightsᵀ × rows. With two classes the weights are a vector, which tiles would pad fourfold.
template <class Scalar, class Weights, class Rows>
RowMajor<Scalar> weighted_sums(const Weights& weights, const Rows& rows) {
  RowMajor<Scalar> sums = RowMajor<Scalar>::Zero(weights.cols(), rows.cols());
  if (weights.cols() > 1) {
    tiled_product<Scalar>(strided(weights).transposed(), strided(rows), sums);
    return sums;
  }
  for (Index row = 0; row < rows.rows(); ++row) {
    sums.row(0) += weights(row, 0) * rows.row(row);
  }
  return sums;
}

/// Rows × directionsᵀ, likewise.
template <class Scalar, class Rows>
RowMajor<Scalar> projections(const Rows& rows, const RowMajor<Scalar>& directions) {
  RowMajor<Scalar> result(rows.rows(), directions.rows());
  if (directions.rows() > 1) {
    tiled_product<Scalar>(strided(rows), strided(directions).transposed(), result);
    return result;
  }
  for (Index row = 0; row < rows.rows(); ++row) {
    result(row, 0) = rows.row(row).dot(directions.row(0));
  }
  return result;
}

class Newton {
 public:
  Newton(Matrix design, std::span<const int> labels, int classes, double c, const Context& context)
      : design_(std::move(design)),
        labels_(labels),
        free_(classes == 2 ? 1 : classes),
        c_(c),
        context_(&context),
        weights_(Matrix::Zero(free_, design_.cols())),
        logits_(Matrix::Zero(design_.rows(), classes)),
        probabilities_(design_.rows(), free_),
        scatter_(gram_of_columns(design_, context)),
        lengths_(scatter_.diagonal().cwiseSqrt().cwiseMax(1e-150)),
        narrow_design_(design_.rows(), design_.cols()) {
    const Eigen::RowVectorXd shrinking = lengths_.cwiseInverse();
    for_row_blocks(design_.rows(), block_rows, context, [&](Index first, Index count) {
      narrow_design_.middleRows(first, count) =
          (design_.middleRows(first, count) * shrinking.asDiagonal()).cast<float>();
    });
  }

  /// A row for each class that is free to move.
  Matrix solve() {
    for (int step = 0; step < most_newton_steps; ++step) {
      const Matrix gradient =
          penalised(weights_, sum_over_blocks([&](Index first, Index count) {
                      Matrix residuals = logits_.middleRows(first, count);
                      softmax_rows(residuals);
                      probabilities_.middleRows(first, count) = residuals.rightCols(free_);
                      for (Index row = 0; row < count; ++row) {
                        --residuals(row, labels_[first + row]);
                      }
                      return weighted_sums<double>(residuals.rightCols(free_), design_.middleRows(first, count));
                    }));
      renew_preconditioner();
      const Matrix direction = newton_direction(gradient);
      if (!descend(direction, -inner(gradient, direction))) {
        break;
      }
    }
    return weights_;
  }

 private:
  /// Adds up, in order, what `part` gives for each block of rows.
  template <class Part>
  [[nodiscard]] Matrix sum_over_blocks(const Part& part) const {
    std::vector<Matrix> parts((design_.rows() + block_rows - 1) / block_rows);
    for_row_blocks(design_.rows(), block_rows, *context_,
                   [&](Index first, Index count) { parts[first / block_rows] = part(first, count); });
    for (const Matrix& later : std::span(parts).subspan(1)) {
      parts.front() += later;
    }
    return std::move(parts.front());
  }

  /// The penalty's gradient at `weights`, plus C times the loss's.
  [[nodiscard]] Matrix penalised(Matrix weights, Matrix of_loss) const {
    // Moving all classes alike changes no probability, so with a weak penalty nothing would hold rounding errors back.
    if (free_ > 1) {
      of_loss.rowwise() -= Eigen::RowVectorXd(of_loss.colwise().mean());
    }
    weights.rightCols(1).setZero();
    return weights + (c_ * of_loss);
  }

  /// It only steers a step, so float32 will do: the gradient, which says where the steps end, is exact.
  [[nodiscard]] Matrix hessian_times(const Matrix& direction) const {
    const Matrix stretched = direction * lengths_.asDiagonal();
    const double size = stretched.cwiseAbs().maxCoeff();
    const Signals narrow = (stretched / size).cast<float>();
    const Matrix bent = sum_over_blocks([&](Index first, Index count) -> Matrix {
      const auto rows = narrow_design_.middleRows(first, count);
      const auto probabilities = probabilities_.middleRows(first, count).array();
      const Matrix weighted = projections(rows, narrow).cast<double>().array() * probabilities;
      const Vector expected = weighted.rowwise().sum();
      const Signals residuals = (weighted.array() - (probabilities.colwise() * expected.array())).cast<float>();
      return weighted_sums<float>(residuals, rows).cast<double>();
    });
    return penalised(direction, size * bent * lengths_.asDiagonal());
  }

  /// Factoring is slow, and a preconditioner need only be about right.
  void renew_preconditioner() {
    const double uncertainty = (probabilities_.array() * (1 - probabilities_.array())).mean();
    if (lower_.size() > 0 && uncertainty > factored_at_ / 2 && uncertainty < factored_at_ * 2) {
      return;
    }
    Matrix hessian = c_ * uncertainty * scatter_;
    hessian.diagonal().head(hessian.rows() - 1).array() += 1;
    lower_ = factor(std::move(hessian));
    factored_at_ = uncertainty;
  }

  [[nodiscard]] Matrix newton_direction(const Matrix& gradient) const {
    Matrix solution = Matrix::Zero(gradient.rows(), gradient.cols());
    Matrix direction = solution;
    Matrix residual = -gradient;
    double first_size = 0;
    double last_size = 1;
    for (int step = 0; step < most_conjugate_steps; ++step) {
      Matrix eased(residual.rows(), residual.cols());
      for_row_blocks(free_, 8, *context_, [&](Index first, Index count) {
        eased.middleRows(first, count) =
            solve_cholesky(lower_, residual.middleRows(first, count).transpose()).transpose();
      });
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
    for_row_blocks(design_.rows(), block_rows, *context_, [&](Index first, Index count) {
      change.middleRows(first, count).rightCols(free_) = projections(design_.middleRows(first, count), direction);
    });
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

  Matrix design_;
  std::span<const int> labels_;
  Index free_;
  double c_;
  const Context* context_;
  Matrix weights_;
  Matrix logits_;
  Matrix probabilities_;
  Matrix scatter_;
  /// Of the design's columns. In `narrow_design_` they have the length 1, so that float32 holds features of any size.
  Eigen::RowVectorXd lengths_;
  Signals narrow_design_;
  /// The preconditioner's Cholesky factor, and the rows' mean uncertainty when it was made.
  Matrix lower_;
  double factored_at_ = 0;
};

/// With more columns than rows, the weights lie in the span of the rows. A Cholesky factor of the rows' inner products
/// holds their coordinates in that span, so the same problem is solved with as many columns as rows.
Matrix solve_wide(const Matrix& centred, std::span<const int> labels, int classes, double c, const Context& context) {
  const Matrix lower = factor(gram(centred, context));
  const Matrix reduced =
      Newton(design_of(lower, Eigen::RowVectorXd::Zero(lower.cols()), context), labels, classes, c, context).solve();
  const Matrix mixture = solve_cholesky(lower, product_abt(lower, reduced.leftCols(lower.cols())));
  Matrix weights(reduced.rows(), centred.cols() + 1);
  weights << product_atb(mixture, centred), reduced.rightCols(1);
  return weights;
}

}  // namespace

Matrix solve_logistic(const Matrix& rows, std::span<const int> labels, int classes, double c, const Context& context) {
  Eigen::RowVectorXd mean = Eigen::RowVectorXd::Zero(rows.cols());
  for (const auto row : rows.rowwise()) {
    mean += row;
  }
  mean /= static_cast<double>(rows.rows());
  const Matrix free = rows.cols() > rows.rows()
                          ? solve_wide(rows.rowwise() - mean, labels, classes, c, context)
                          : Newton(design_of(rows, mean, context), labels, classes, c, context).solve();
  Matrix weights = Matrix::Zero(classes, free.cols());
  weights.bottomRows(free.rows()) = free;
  weights.rightCols(1) -= product_abt(weights.leftCols(rows.cols()), mean);
  return weights;
}

}  // namespace sulcus
