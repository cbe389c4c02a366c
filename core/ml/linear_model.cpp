#include "ml/linear_model.hpp"

#include <cmath>

#include "ml/model_support.hpp"

namespace sulcus {

Matrix LinearModel::scores(const Features& rows, const Context& /*context*/) const {
  const Index columns = weights_.cols() - 1;
  require_scorable(rows, columns);
  Matrix logits = product_abt(rows.values, weights_.leftCols(columns));
  logits.rowwise() += weights_.col(columns).transpose();
  (output_ == Output::probabilities ? softmax_rows : log_softmax_rows)(logits);
  return logits;
}

Tensors LinearModel::save() const { return {{"weights", to_tensor(weights_)}}; }

std::unique_ptr<Model> load_linear_model(const Tensors& tensors, const Settings& /*settings*/) {
  return std::make_unique<LinearModel>(saved_matrix(tensors, "weights"));
}

Matrix with_intercepts(const Matrix& weights, const Vector& intercepts, const TrainingSet& training) {
  Matrix joined = Matrix::Zero(weights.rows(), weights.cols() + 1);
  joined.rightCols(1).setConstant(impossible);
  for (const int label : present_classes(training)) {
    joined.row(label).head(weights.cols()) = weights.row(label);
    joined(label, weights.cols()) = intercepts[label];
  }
  return joined;
}

void log_softmax_rows(Matrix& logits) {
  for (Index row = 0; row < logits.rows(); ++row) {
    const int best = best_class(logits, row);
    const double highest = logits(row, best);
    double others = 0;
    for (Index label = 0; label < logits.cols(); ++label) {
      logits(row, label) -= highest;
      others += label == best ? 0 : std::exp(logits(row, label));
    }
    logits.row(row).array() -= std::log1p(others);
  }
}

Matrix class_targets(const TrainingSet& training) {
  Matrix targets = Matrix::Zero(training.values().rows(), training.classes());
  for (Index row = 0; row < targets.rows(); ++row) {
    targets(row, training.labels()[row]) = 1;
  }
  const Eigen::RowVectorXd shares = targets.colwise().mean();
  return targets.rowwise() - shares;
}

Matrix solve_plus_identity(Matrix gram_matrix, Matrix b) {
  gram_matrix.diagonal().array() += 1;
  const std::optional<Matrix> lower = cholesky(gram_matrix);
  return lower ? solve_cholesky(*lower, std::move(b)) : solve_symmetric(gram_matrix, b);
}

Matrix solve_ridge(const Matrix& z, const Matrix& b, const Context& context) {
  if (z.cols() <= z.rows()) {
    return solve_plus_identity(gram_of_columns(z, context), b);
  }
  return b - product_atb(z, solve_plus_identity(gram(z, context), product(z, b)));
}

}  // namespace sulcus
