#include "ml/linear_readout.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "ml/classifiers/logistic_solver.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

/// In standard deviations, so that an artefact can't swamp the rest.
constexpr double farthest = 4;
/// A feature that varies less is constant but for rounding.
constexpr double least_deviation = 1e-6;
/// The logit of a target that was never on.
constexpr double never = -15;

}  // namespace

LinearReadout LinearReadout::standardising(Matrix& rows) {
  const auto count = static_cast<double>(rows.rows());
  LinearReadout readout{.mean = Matrix::Zero(1, rows.cols()), .deviation = Matrix::Zero(1, rows.cols())};
  for (const auto row : rows.rowwise()) {
    readout.mean += row / count;
  }
  for (const auto row : rows.rowwise()) {
    readout.deviation += (row - readout.mean).cwiseAbs2() / count;
  }
  readout.deviation = readout.deviation.cwiseSqrt().unaryExpr([](double x) { return x > least_deviation ? x : 1; });
  readout.standardise(rows);
  return readout;
}

LinearReadout LinearReadout::load(const Tensors& tensors, const std::string& prefix, Index features, Index targets) {
  LinearReadout readout{.mean = saved_matrix(tensors, prefix + "mean", 1, features),
                        .deviation = saved_matrix(tensors, prefix + "deviation", 1, features),
                        .weights = saved_matrix(tensors, prefix + "weight", targets, features + 1)};
  require_intact(readout.deviation.minCoeff() > 0);
  return readout;
}

void LinearReadout::save(Tensors& tensors, const std::string& prefix) const {
  tensors[prefix + "mean"] = to_tensor(mean);
  tensors[prefix + "deviation"] = to_tensor(deviation);
  tensors[prefix + "weight"] = to_tensor(weights);
}

void LinearReadout::standardise(Matrix& rows) const {
  for (auto row : rows.rowwise()) {
    row = (row - mean).cwiseQuotient(deviation).cwiseMax(-farthest).cwiseMin(farthest);
  }
}

Matrix LinearReadout::logits(Matrix rows) const {
  standardise(rows);
  Matrix result(rows.rows(), weights.rows());
  // Row by row and in order, so that a logit doesn't depend on how many rows came with it.
  for (Index row = 0; row < rows.rows(); ++row) {
    const std::span<const double> features = row_span(rows, row);
    for (Index target = 0; target < weights.rows(); ++target) {
      const std::span<const double> own = row_span(weights, target);
      result(row, target) = std::inner_product(features.begin(), features.end(), own.begin(), own.back());
    }
  }
  return result;
}

Matrix logistic_weights(const Matrix& rows, std::span<const Pattern> truth, Index targets, double c,
                        const Context& context) {
  Matrix weights = Matrix::Zero(targets, rows.cols() + 1);
  std::vector<int> labels(truth.size());
  for (Index target = 0; target < targets; ++target) {
    std::ranges::transform(truth, labels.begin(), [&](Pattern pattern) { return is_on(pattern, target) ? 1 : 0; });
    if (std::ranges::count(labels, labels.front()) == std::ssize(labels)) {
      weights(target, rows.cols()) = labels.front() == 0 ? never : -never;
    } else {
      weights.row(target) = solve_logistic(rows, labels, 2, c, context).row(1);
    }
  }
  return weights;
}

}  // namespace sulcus
