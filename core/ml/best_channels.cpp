#include <algorithm>
#include <cmath>

#include "ml/splits.hpp"
#include "ml/transform.hpp"

namespace sulcus {
namespace {

/// The columns that a set of channels has to itself: their parts, or their rows and columns of each covariance.
Indices columns_of(const Features& rows, const Indices& channels) {
  const int width = static_cast<int>(rows.values.cols());
  const int order = static_cast<int>(rows.columns.covariance_order);
  const int parts = static_cast<int>(rows.columns.parts.size());
  Indices columns;
  for (int start = 0; start < width; start += order > 0 ? order * order : width) {
    for (const int channel : channels) {
      for (const int other : order > 0 ? channels : indices_below(parts)) {
        columns.push_back(start + (channel * (order > 0 ? order : parts)) + other);
      }
    }
  }
  return columns;
}

void require_channels(const Features& rows, Index count) {
  const Columns& columns = rows.columns;
  const bool by_channel = columns.covariance_order > 0 ? columns.covariance_order == count
                                                       : count * std::ssize(columns.parts) == rows.values.cols();
  if (count == 0 || std::ssize(columns.channels) != count || !by_channel) {
    throw Error(
        {.code = ErrorCode::mismatch,
         .message =
             "Electrodes can be chosen only while the features still go by channel: make it the first transform.",
         .key = "transforms"});
  }
}

/// The share of a feature's variance that lies between the classes, which orders features as ANOVA's F does.
double separation(const Vector& values, const std::vector<Indices>& classes) {
  const Vector centred = values.array() - values.mean();
  double between = 0;
  for (const Indices& rows : classes) {
    double sum = 0;
    for (const int row : rows) {
      sum += centred[row];
    }
    between += rows.empty() ? 0 : sum * sum / static_cast<double>(rows.size());
  }
  const double share = between / centred.squaredNorm();
  // A flat channel has none to share.
  return std::isfinite(share) && values.minCoeff() < values.maxCoeff() ? share : 0;
}

class BestChannels final : public FittedTransform {
 public:
  BestChannels(Matrix merit, int count) : merit_(std::move(merit)), chosen_(indices_below(merit_.size())) {
    std::ranges::stable_sort(chosen_, std::greater{}, [&](int channel) { return merit_.data()[channel]; });
    chosen_.resize(std::min<std::size_t>(count, chosen_.size()));
    std::ranges::sort(chosen_);
  }

  [[nodiscard]] Features apply(const Features& rows, const Context& /*context*/) const override {
    require_channels(rows, merit_.size());
    Features kept{.values = rows.values(Eigen::placeholders::all, columns_of(rows, chosen_)), .columns = rows.columns};
    kept.columns.channels = values_at(rows.columns.channels, chosen_);
    kept.columns.covariance_order = rows.columns.covariance_order > 0 ? std::ssize(chosen_) : 0;
    return kept;
  }
  [[nodiscard]] Tensors save() const override { return {{"merit", to_tensor(merit_)}}; }
  [[nodiscard]] Matrix patterns() const override { return merit_; }

 private:
  Matrix merit_;
  Indices chosen_;
};

std::unique_ptr<FittedTransform> fit(const TrainingSet& training, const Settings& settings,
                                     const Context& /*context*/) {
  const Features& rows = training.features();
  const std::vector<Indices> classes = places_of_each(training.labels());
  Matrix merit = Matrix::Zero(1, std::ssize(rows.columns.channels));
  require_channels(rows, merit.size());
  for (int channel = 0; channel < merit.size(); ++channel) {
    for (const int column : columns_of(rows, {channel})) {
      Vector values = rows.values.col(column);
      if (rows.columns.covariance_order > 0) {
        values = values.array().log();
      }
      merit(0, channel) = std::max(merit(0, channel), separation(values, classes));
    }
  }
  return std::make_unique<BestChannels>(std::move(merit), settings.integer("count"));
}

std::unique_ptr<FittedTransform> load(const Tensors& tensors, const Settings& settings) {
  return std::make_unique<BestChannels>(as_matrix(tensor_named(tensors, "merit")), settings.integer("count"));
}

const bool registered = transforms().add(
    {.name = "best-channels",
     .title = "Electrode choice",
     .help = "Keeps the electrodes whose features differ most between the classes in the training rows.",
     .method = "In each fold, the {count} electrodes with the highest F statistic on the training trials were kept.",
     .parameters =
         {{.name = "count", .type = ValueType::integer, .initial = "8", .min = 1, .help = "How many are kept."}}},
    {.fit = fit, .load = load});

}  // namespace
}  // namespace sulcus
