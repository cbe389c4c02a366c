#include <algorithm>

#include "kernels/linear_algebra.hpp"
#include "ml/classifier.hpp"
#include "ml/classifiers/logistic_solver.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

class Logistic : public Model {
 public:
  /// A row for each class: its weights, then its intercept.
  explicit Logistic(Matrix weights) : weights_(std::move(weights)) {}

  [[nodiscard]] Matrix scores(const Features& rows, const Context& /*context*/) const override {
    const Index columns = weights_.cols() - 1;
    require_scorable(rows, columns);
    Matrix logits = product_abt(rows.values, weights_.leftCols(columns));
    logits.rowwise() += weights_.col(columns).transpose();
    softmax_rows(logits);
    return logits;
  }

  [[nodiscard]] Tensors save() const override { return {{"weights", to_tensor(weights_)}}; }

 private:
  Matrix weights_;
};

std::unique_ptr<Model> fit_logistic(const TrainingSet& training, const Settings& settings, Random /*random*/,
                                    const Context& context) {
  require_learnable(training);
  const std::vector<int> present = present_classes(training);
  std::vector<int> labels = training.labels();
  for (int& label : labels) {
    label = static_cast<int>(std::ranges::lower_bound(present, label) - present.begin());
  }
  Matrix weights = Matrix::Zero(training.classes(), training.values().cols() + 1);
  weights.rightCols(1).setConstant(impossible);
  weights(present, Eigen::placeholders::all) =
      solve_logistic(training.values(), labels, static_cast<int>(present.size()), settings.number("C"), context);
  return std::make_unique<Logistic>(std::move(weights));
}

std::unique_ptr<Model> load_logistic(const Tensors& tensors, const Settings& /*settings*/) {
  return std::make_unique<Logistic>(saved_matrix(tensors, "weights"));
}

const bool registered = classifiers().add(
    {.name = "logistic",
     .title = "Logistic regression",
     .help = "A weighted sum of the features gives each class's probability.",
     .method = "Rows were classified by logistic regression with an L2 penalty (C = {C}).",
     .parameters = {{.name = "C",
                     .initial = "1",
                     .min = 1e-9,
                     .max = 1e9,
                     .help = "How closely it follows the training rows. Smaller values keep the weights smaller."}}},
    {.fit = fit_logistic, .load = load_logistic, .cost = 10});

}  // namespace
}  // namespace sulcus
