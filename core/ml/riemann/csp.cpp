#include <algorithm>
#include <cmath>

#include "kernels/dominant_eigenvectors.hpp"
#include "kernels/quadratic_forms.hpp"
#include "kernels/whitening.hpp"
#include "ml/model_support.hpp"
#include "ml/riemann/covariances.hpp"
#include "ml/splits.hpp"
#include "ml/transform.hpp"

namespace sulcus {
namespace {

class Csp : public FittedTransform {
 public:
  /// A row for each component, slot after slot.
  Csp(Matrix filters, Matrix patterns, Index slots)
      : filters_(std::move(filters)), patterns_(std::move(patterns)), slots_(slots) {}

  [[nodiscard]] Features apply(const Features& rows, const Context& /*context*/) const override {
    return log_powers(Covariances(rows, "CSP"));
  }

  [[nodiscard]] Features apply_to_own(const TrainingSet& training, const Context& /*context*/) const override {
    return log_powers(Covariances(training.rows(), "CSP"));
  }

  [[nodiscard]] Tensors save() const override {
    return {{"filters", to_tensor(filters_)}, {"patterns", to_tensor(patterns_)}, {"slots", integer_tensor(slots_)}};
  }

  [[nodiscard]] Matrix patterns() const override { return patterns_; }

 private:
  [[nodiscard]] Features log_powers(const Covariances& covariances) const {
    covariances.require_shape(filters_.cols(), slots_);
    const Index count = filters_.rows() / slots_;
    Matrix powers(covariances.rows(), filters_.rows());
    std::vector<const double*> matrices(covariances.rows());
    for (Index slot = 0; slot < slots_; ++slot) {
      for (Index row = 0; row < covariances.rows(); ++row) {
        matrices[row] = covariances.at(row, slot).data();
      }
      powers.middleCols(slot * count, count) = quadratic_forms(matrices, filters_.middleRows(slot * count, count));
    }
    // The filters give the two sides a power of 1 together, so a blank matrix takes half.
    return {.values = (powers.array() > 0).select(powers, 0.5).array().log()};
  }

  Matrix filters_;
  Matrix patterns_;
  Index slots_;
};

struct Components {
  Matrix filters;
  Matrix patterns;
};

/// The `count` filters whose power is shared most unevenly between two covariances, given their sum and difference.
Components contrast(const Matrix& both, const Matrix& difference, Index count) {
  std::optional<Whitened> white = whiten(both, difference);
  if (!white || !std::isfinite(both.sum())) {
    throw Error(ErrorCode::numeric, "CSP was given singular covariances. Give them some shrinkage.");
  }
  const Matrix filters = product(dominant_eigenvectors(std::move(white->other), count), white->whitener);
  return {filters, product(filters, both)};
}

std::unique_ptr<FittedTransform> fit_csp(const TrainingSet& training, const Settings& settings,
                                         const Context& /*context*/) {
  const Covariances covariances(training.rows(), "CSP");
  const std::vector<Indices> members = places_of_each(training.labels());
  const std::vector<int> present = present_classes(training);
  const Index count = std::min<Index>(settings.integer("components"), covariances.order());
  // Each class is set against the rest, which for two classes is the same contrast twice.
  const Index contrasts = present.size() == 2 ? 1 : std::ssize(present);

  Matrix filters(covariances.slots() * contrasts * count, covariances.order());
  Matrix patterns(filters.rows(), filters.cols());
  for (Index slot = 0; slot < covariances.slots(); ++slot) {
    std::vector<Matrix> means;
    Matrix sum = Matrix::Zero(covariances.order(), covariances.order());
    for (const int label : present) {
      sum += means.emplace_back(arithmetic_mean(covariances.gather(members[label], slot)));
    }
    for (Index index = 0; index < contrasts; ++index) {
      const auto rest = (sum - means[index]) * (1.0 / std::max<Index>(std::ssize(means) - 1, 1));
      const Components found = contrast(means[index] + rest, means[index] - rest, count);
      filters.middleRows(((slot * contrasts) + index) * count, count) = found.filters;
      patterns.middleRows(((slot * contrasts) + index) * count, count) = found.patterns;
    }
  }
  return std::make_unique<Csp>(std::move(filters), std::move(patterns), covariances.slots());
}

std::unique_ptr<FittedTransform> load_csp(const Tensors& tensors, const Settings& /*settings*/) {
  const Matrix filters = saved_matrix(tensors, "filters");
  const int slots = saved_integer(tensors, "slots", 1, static_cast<int>(filters.rows()));
  require_intact(filters.rows() % slots == 0);
  return std::make_unique<Csp>(filters, saved_matrix(tensors, "patterns", filters.rows(), filters.cols()), slots);
}

const bool registered = transforms().add(
    {.name = "csp",
     .title = "Common spatial patterns",
     .help = "Finds the mixtures of channels whose power differs most between classes. On covariances in several "
             "bands, it is filter-bank CSP.",
     .method = "The features were the log-variances of {components} common spatial patterns of each covariance matrix.",
     .citation = "Blankertz, Tomioka, Lemm, Kawanabe and Müller (2008). Optimizing spatial filters for robust EEG "
                 "single-trial analysis. IEEE Signal Processing Magazine 25, 41–56.",
     .parameters = {{.name = "components",
                     .type = ValueType::integer,
                     .initial = "6",
                     .min = 1,
                     .max = 1000,
                     .help = "How many to keep for each band, and with more than two classes for each class."}}},
    {.fit = fit_csp, .load = load_csp});

}  // namespace
}  // namespace sulcus
