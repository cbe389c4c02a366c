#include <limits>

#include "ml/model_support.hpp"
#include "ml/transform.hpp"

namespace sulcus {
namespace {

using Row = Eigen::RowVectorXd;

/// (value − origin) / unit, for each column.
class Scaler : public FittedTransform {
 public:
  Scaler(Row origin, Row unit) : origin_(std::move(origin)), unit_(std::move(unit)) {}

  [[nodiscard]] Features apply(const Features& rows, const Context& /*context*/) const override {
    require_scorable(rows, origin_.size());
    return {.values = (rows.values.rowwise() - origin_).array().rowwise() / unit_.array(),
            .columns = {.channels = rows.columns.channels, .parts = rows.columns.parts}};
  }

  [[nodiscard]] Tensors save() const override {
    return {{"origin", to_tensor<double>(origin_)}, {"unit", to_tensor<double>(unit_)}};
  }

 private:
  Row origin_;
  Row unit_;
};

/// A spread no larger than the rounding of `terms` values marks a constant column, which is only shifted.
std::unique_ptr<FittedTransform> make_scaler(const Row& origin, const Row& spread, Index terms) {
  const double rounding = static_cast<double>(terms) * std::numeric_limits<double>::epsilon();
  return std::make_unique<Scaler>(origin, (spread.array() > rounding * origin.array().abs()).select(spread, 1.0));
}

std::unique_ptr<FittedTransform> fit_standardise(const TrainingSet& training, const Settings& /*settings*/,
                                                 const Context& /*context*/) {
  require_learnable(training);
  const Matrix& values = training.values();
  const Row mean = values.colwise().mean();
  const Row variance = (values.rowwise() - mean).array().square().colwise().mean();
  return make_scaler(mean, variance.cwiseSqrt(), values.rows());
}

std::unique_ptr<FittedTransform> fit_min_max(const TrainingSet& training, const Settings& /*settings*/,
                                             const Context& /*context*/) {
  require_learnable(training);
  const Row lowest = training.values().colwise().minCoeff();
  return make_scaler(lowest, training.values().colwise().maxCoeff() - lowest, 10);
}

std::unique_ptr<FittedTransform> load_scaler(const Tensors& tensors, const Settings& /*settings*/) {
  const Matrix origin = saved_matrix(tensors, "origin", 1);
  const Matrix unit = saved_matrix(tensors, "unit", 1, origin.cols());
  require_intact(unit.minCoeff() > 0);
  return std::make_unique<Scaler>(origin, unit);
}

const bool standardise_registered = transforms().add(
    {.name = "standardise",
     .title = "Standardise",
     .help = "Gives each feature a mean of 0 and a standard deviation of 1 on the training rows.",
     .method = "Each feature was standardised by its mean and standard deviation on the training rows."},
    {.fit = fit_standardise, .load = load_scaler});

const bool min_max_registered =
    transforms().add({.name = "min-max",
                      .title = "Min-max scaling",
                      .help = "Makes each feature run from 0 to 1 on the training rows.",
                      .method = "Each feature was scaled to run from 0 to 1 on the training rows."},
                     {.fit = fit_min_max, .load = load_scaler});

}  // namespace
}  // namespace sulcus
