#include "dsp/covariance.hpp"

#include <algorithm>

namespace sulcus {
namespace {

/// Above the rounding of float32 samples, and far below anything that an electrode picks up.
constexpr double negligible_shrinkage = 1e-10;

/// Chen, Wiesel, Eldar and Hero's oracle approximating shrinkage.
double oas_shrinkage(const Matrix& covariance, Index samples) {
  const double mean_square = covariance.squaredNorm() / covariance.size();
  const double level = covariance.diagonal().mean();
  const double spread = (samples + 1.0) * (mean_square - (level * level / covariance.rows()));
  return spread > 0 ? std::min((mean_square + (level * level)) / spread, 1.0) : 1.0;
}

}  // namespace

double ledoit_wolf_shrinkage(const MatrixView& centred) {
  const auto samples = static_cast<double>(centred.rows());
  const Matrix smaller_gram = centred.rows() < centred.cols() ? gram(centred) : gram_of_columns(centred);
  const double squares = smaller_gram.squaredNorm() / (samples * samples);
  const double trace = smaller_gram.trace() / samples;
  const double noise = ((centred.rowwise().squaredNorm().squaredNorm() / samples) - squares) / samples;
  const double distance = squares - (trace * trace / centred.cols());
  return distance > 0 ? std::clamp(noise / distance, 0.0, 1.0) : 0.0;
}

Matrix estimate_covariance(const Eigen::Ref<const Signals>& signals, CovarianceEstimator estimator,
                           double least_shrinkage) {
  Matrix centred = signals.cast<double>();
  for (auto row : centred.rowwise()) {
    row.array() -= row.mean();
  }
  Matrix covariance = gram(centred) / signals.cols();

  double shrinkage = std::max(least_shrinkage, negligible_shrinkage);
  if (estimator == CovarianceEstimator::oas) {
    shrinkage = std::max(shrinkage, oas_shrinkage(covariance, signals.cols()));
  } else if (estimator == CovarianceEstimator::ledoit_wolf) {
    shrinkage = std::max(shrinkage, ledoit_wolf_shrinkage(Matrix(centred.transpose())));
  }
  const double level = covariance.diagonal().mean();
  covariance *= 1 - shrinkage;
  covariance.diagonal().array() += shrinkage * level;
  return covariance;
}

}  // namespace sulcus
