#include "ml/shared_ridge.hpp"

#include "kernels/linear_algebra.hpp"

namespace sulcus {

SharedRidge::SharedRidge(std::vector<View> views, Index targets)
    : views_(std::move(views)), times_on_(Vector::Zero(targets)) {
  for (const View& view : views_) {
    starts_.push_back(starts_.back() + view.width);
    total_.scatter.emplace_back(Matrix::Zero(view.width, view.width));
  }
  total_.with_labels = Matrix::Zero(starts_.back(), targets);
}

void SharedRidge::add_subject(const Matrix& rows, std::span<const Pattern> truth, const Context& context) {
  Matrix labels = Matrix::NullaryExpr(rows.rows(), times_on_.size(),
                                      [&](Index row, Index target) { return is_on(truth[row], target) ? 1.0 : 0.0; });
  const Eigen::RowVectorXd on = labels.colwise().sum();
  labels.rowwise() -= on / static_cast<double>(rows.rows());

  Moments own{.scatter = std::vector<Matrix>(views_.size()),
              .with_labels = product_atb(rows, labels),
              .rows = static_cast<double>(rows.rows())};
  context.parallel_for(std::ssize(views_), [&](Index view) {
    own.scatter[view] = gram_of_columns(rows.middleCols(starts_[view], views_[view].width));
    total_.scatter[view] += own.scatter[view];
  });
  total_.with_labels += own.with_labels;
  total_.rows += own.rows;
  times_on_ += on.transpose();
  own_.push_back(solve(own, 1, context));
}

Matrix SharedRidge::solve(const Moments& moments, double penalty_share, const Context& context) const {
  Matrix slopes = moments.with_labels;
  context.parallel_for(std::ssize(views_), [&](Index view) {
    Matrix scatter = moments.scatter[view];
    scatter.diagonal().array() += moments.rows * penalty_share * views_[view].penalty;
    const std::optional<Matrix> lower = cholesky(scatter);
    if (!lower) {
      throw Error(ErrorCode::numeric, "The ridge regression could not be solved. Raise its penalties.");
    }
    auto own = slopes.middleRows(starts_[view], views_[view].width);
    own = solve_cholesky(*lower, own);
  });
  return slopes;
}

// A regression gives changes of probability. Near a target's base rate p, the logit moves 1 / (p (1 - p)) times as far.
// The intercept allows for the logits' spread, so that the mean probability stays near p.
Matrix SharedRidge::as_logits(const Matrix& slopes) const {
  Matrix weights(slopes.cols(), slopes.rows() + 1);
  for (Index target = 0; target < weights.rows(); ++target) {
    const double rate = (times_on_[target] + 0.5) / (total_.rows + 1);
    const Matrix scaled = slopes.col(target).transpose() / (rate * (1 - rate));
    double variance = 0;
    for (std::size_t view = 0; view < views_.size(); ++view) {
      variance +=
          congruence(scaled.middleCols(starts_[view], views_[view].width), total_.scatter[view])(0, 0) / total_.rows;
    }
    weights.row(target) << scaled, logit_of(rate) - ((0.5 - rate) * variance);
  }
  return weights;
}

std::vector<Matrix> SharedRidge::weights(double own_share, const Context& context) const {
  const Matrix shared = solve(total_, own_.size() > 1 ? 1.0 / 3 : 1, context);
  std::vector<Matrix> result;
  result.reserve(own_.size() + 1);
  for (const Matrix& own : own_) {
    result.push_back(as_logits((own_share * own) + ((1 - own_share) * shared)));
  }
  result.push_back(as_logits(shared));
  return result;
}

}  // namespace sulcus
