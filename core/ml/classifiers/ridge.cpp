#include <cmath>

#include "ml/linear_model.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

std::unique_ptr<Model> fit_ridge(const TrainingSet& training, const Settings& settings, Random /*random*/,
                                 const Context& context) {
  require_learnable(training);
  const Eigen::RowVectorXd centre = training.values().colwise().mean();
  Matrix values = training.values().rowwise() - centre;
  const double penalty = settings.number("penalty") * values.squaredNorm() / values.rows();
  const double scale = penalty > 0 ? 1 / std::sqrt(penalty) : 0;
  values *= scale;
  const Matrix weights = scale * solve_ridge(values, product_atb(values, class_targets(training)), context).transpose();

  Vector intercepts = -product_abt(weights, centre);
  const std::vector<int> counts = class_counts(training);
  for (int label = 0; label < training.classes(); ++label) {
    intercepts[label] += static_cast<double>(counts[label]) / values.rows();
  }
  return std::make_unique<LinearModel>(
      with_intercepts(logits_per_target * weights, logits_per_target * intercepts, training));
}

const bool registered = classifiers().add(
    {.name = "ridge",
     .title = "Ridge classifier",
     .help = "Least squares on each class's indicator. It is solved in one step, and suits many features.",
     .method = "Rows were classified by ridge regression on class indicators, with a penalty of {penalty} times the "
               "features' total variance.",
     .parameters = {{.name = "penalty",
                     .initial = "0.05",
                     .min = 1e-6,
                     .max = 1e6,
                     .help =
                         "Larger values keep the weights smaller. It is relative to the features' total variance."}}},
    {.fit = fit_ridge, .load = load_linear_model, .cost = 5});

}  // namespace
}  // namespace sulcus
