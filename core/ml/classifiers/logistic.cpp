#include <algorithm>

#include "ml/classifier.hpp"
#include "ml/classifiers/logistic_solver.hpp"
#include "ml/linear_model.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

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
  return std::make_unique<LinearModel>(std::move(weights), LinearModel::Output::probabilities);
}

std::unique_ptr<Model> load_logistic(const Tensors& tensors, const Settings& /*settings*/) {
  return std::make_unique<LinearModel>(saved_matrix(tensors, "weights"), LinearModel::Output::probabilities);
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
