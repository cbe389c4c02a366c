#include "ml/classifiers/lda.hpp"

#include <cmath>

#include "dsp/covariance.hpp"
#include "ml/linear_model.hpp"
#include "ml/model_support.hpp"
#include "ml/splits.hpp"

namespace sulcus {
namespace {

using Row = Eigen::RowVectorXd;

/// A covariance as diag(diagonal) + factorᵀ·factor, which never needs a matrix as wide and high as the features.
struct Scatter {
  Row diagonal;
  Matrix factor;
};

Scatter shrunk_scatter(const Matrix& centred, std::optional<double> shrinkage) {
  const Row variances = centred.colwise().squaredNorm() / centred.rows();
  Row target = Row::Constant(variances.size(), variances.mean());
  if (!shrinkage) {
    const Row units = (variances.array() > 0).select(variances, 1.0);
    shrinkage = ledoit_wolf_shrinkage(Matrix(centred * units.cwiseSqrt().cwiseInverse().asDiagonal()));
    target = units * variances.cwiseQuotient(units).mean();
  }
  return {*shrinkage * target, centred * std::sqrt((1 - *shrinkage) / centred.rows())};
}

std::unique_ptr<Model> fit_lda(const TrainingSet& training, const Settings& settings, Random /*random*/,
                               const Context& context) {
  return std::make_unique<LinearModel>(linear_discriminant(
      training, settings.has("shrinkage") ? std::optional(settings.number("shrinkage")) : std::nullopt, context));
}

const bool registered = classifiers().add(
    {.name = "lda",
     .title = "Linear discriminant",
     .help = "Fits Gaussians of one shape to the classes. With shrinkage it copes with more features than trials.",
     .method = "Rows were classified by linear discriminant analysis, with Ledoit-Wolf shrinkage[ replaced by a fixed "
               "{shrinkage}].",
     .citation = "Blankertz, Lemm, Treder, Haufe and Müller (2011). Single-trial analysis and classification of ERP "
                 "components: a tutorial. NeuroImage 56, 814–825.",
     .parameters = {{.name = "shrinkage",
                     .initial = "null",
                     .min = 0,
                     .max = 1,
                     .help = "How far the covariance is drawn towards a sphere. Left empty, the data decide."}}},
    {.fit = fit_lda, .load = load_linear_model, .cost = 2});

}  // namespace

Matrix linear_discriminant(const TrainingSet& training, std::optional<double> shrinkage, const Context& context) {
  require_learnable(training);
  const Row centre = training.values().colwise().mean();
  const Matrix values = training.values().rowwise() - centre;
  const std::vector<Indices> members = places_of_each(training.labels());

  // A trace of each feature's own variance keeps flat and repeated features harmless.
  const Row variances = values.colwise().squaredNorm() / values.rows();
  Scatter pooled{(variances.array() > 0).select(1e-10 * variances, 1.0), Matrix(values.rows(), values.cols())};
  Matrix means = Matrix::Zero(training.classes(), values.cols());
  Vector log_priors = Vector::Zero(training.classes());
  for (const int label : present_classes(training)) {
    const Matrix rows = values(members[label], Eigen::placeholders::all);
    const double prior = static_cast<double>(rows.rows()) / values.rows();
    means.row(label) = rows.colwise().mean();
    log_priors[label] = std::log(prior);
    const Scatter own = shrunk_scatter(rows.rowwise() - means.row(label), shrinkage);
    pooled.diagonal += prior * own.diagonal;
    pooled.factor(members[label], Eigen::placeholders::all) = std::sqrt(prior) * own.factor;
  }

  const Row scale = pooled.diagonal.cwiseSqrt().cwiseInverse();
  const Matrix weights =
      solve_ridge(pooled.factor * scale.asDiagonal(), scale.asDiagonal() * means.transpose(), context).transpose() *
      scale.asDiagonal();
  const Matrix midpoints = (means / 2).rowwise() + centre;
  return with_intercepts(weights, log_priors - weights.cwiseProduct(midpoints).rowwise().sum(), training);
}

}  // namespace sulcus
