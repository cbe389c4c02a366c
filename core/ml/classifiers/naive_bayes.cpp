#include <algorithm>
#include <cmath>

#include "ml/classifier.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

class NaiveBayes : public Model {
 public:
  /// Each has a row for each class.
  NaiveBayes(Matrix means, Matrix variances, Matrix log_priors)
      : means_(std::move(means)), variances_(std::move(variances)), log_priors_(std::move(log_priors)) {}

  [[nodiscard]] Matrix scores(const Features& rows, const Context& context) const override {
    require_scorable(rows, means_.cols());
    const Matrix precisions = variances_.cwiseInverse();
    const Vector peaks = log_priors_.array() - (variances_.array().log().rowwise().sum() / 2);
    Matrix logits(rows.values.rows(), means_.rows());
    for_row_blocks(logits.rows(), 32, context, [&](Index first, Index count) {
      for (Index row = first; row < first + count; ++row) {
        for (Index label = 0; label < means_.rows(); ++label) {
          const double distance = (rows.values.row(row) - means_.row(label)).cwiseAbs2().dot(precisions.row(label));
          logits(row, label) = peaks(label) - (distance / 2);
        }
      }
    });
    softmax_rows(logits);
    return logits;
  }

  [[nodiscard]] Tensors save() const override {
    return {{"means", to_tensor(means_)}, {"variances", to_tensor(variances_)}, {"logPriors", to_tensor(log_priors_)}};
  }

 private:
  Matrix means_;
  Matrix variances_;
  Matrix log_priors_;
};

std::unique_ptr<Model> fit_naive_bayes(const TrainingSet& training, const Settings& settings, Random /*random*/,
                                       const Context& /*context*/) {
  require_learnable(training);
  const Matrix& values = training.values();
  const std::vector<int>& labels = training.labels();
  const std::vector<int> counts = class_counts(training);
  const auto total = static_cast<double>(values.rows());

  Matrix means = Matrix::Zero(training.classes(), values.cols());
  Matrix variances = means;
  for (Index row = 0; row < values.rows(); ++row) {
    means.row(labels[row]) += values.row(row) * (1.0 / counts[labels[row]]);
  }
  for (Index row = 0; row < values.rows(); ++row) {
    variances.row(labels[row]) += (values.row(row) - means.row(labels[row])).cwiseAbs2() * (1.0 / counts[labels[row]]);
  }

  Matrix log_priors(training.classes(), 1);
  Eigen::RowVectorXd mean = Eigen::RowVectorXd::Zero(values.cols());
  Eigen::RowVectorXd variance = mean;
  for (int label = 0; label < training.classes(); ++label) {
    log_priors(label) = counts[label] > 0 ? std::log(counts[label] / total) : impossible;
    mean += counts[label] / total * means.row(label);
  }
  for (int label = 0; label < training.classes(); ++label) {
    variance += counts[label] / total * (variances.row(label) + (means.row(label) - mean).cwiseAbs2());
  }
  const double widest = variance.maxCoeff();
  variances.array() += widest > 0 ? settings.number("smoothing") * widest : 1;
  return std::make_unique<NaiveBayes>(std::move(means), std::move(variances), std::move(log_priors));
}

std::unique_ptr<Model> load_naive_bayes(const Tensors& tensors, const Settings& /*settings*/) {
  const Matrix means = saved_matrix(tensors, "means");
  const Matrix variances = saved_matrix(tensors, "variances", means.rows(), means.cols());
  require_intact(variances.minCoeff() > 0);
  return std::make_unique<NaiveBayes>(means, variances, saved_matrix(tensors, "logPriors", means.rows(), 1));
}

const bool registered = classifiers().add(
    {.name = "naive-bayes",
     .title = "Gaussian naive Bayes",
     .help = "Takes each class's features to be independent and normally distributed.",
     .method = "Rows were classified by Gaussian naive Bayes (variance smoothing {smoothing}).",
     .parameters = {{.name = "smoothing",
                     .initial = "1e-9",
                     .min = 1e-15,
                     .max = 1e6,
                     .help = "The share of the widest feature's variance that is added to every variance."}}},
    {.fit = fit_naive_bayes, .load = load_naive_bayes, .cost = 1});

}  // namespace
}  // namespace sulcus
