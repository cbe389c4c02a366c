#include "dsp/row_stream.hpp"

#include <algorithm>

namespace sulcus {
namespace {

class RunningStandardiser : public RowStream {
 public:
  RunningStandardiser(std::unique_ptr<RowStream> source, double memory)
      : source_(std::move(source)),
        memory_(std::max(memory, 2.0)),
        mean_(Row::Zero(source_->width())),
        variance_(mean_) {}

  [[nodiscard]] Timing timing() const override { return source_->timing(); }
  [[nodiscard]] Index width() const override { return source_->width(); }

  Matrix push(const SignalView& samples, const Context& context) override {
    Matrix rows = source_->push(samples, context);
    for (auto row : rows.rowwise()) {
      seen_ = std::min(seen_ + 1, memory_);
      const double weight = 1 / seen_;
      variance_ = (1 - weight) * (variance_ + (weight * (row.array() - mean_).square()));
      mean_ += weight * (row.array() - mean_);
      row = ((row.array() - mean_) / (variance_ + least_variance).sqrt()).max(-farthest).min(farthest);
    }
    return rows;
  }

  void reset() override {
    source_->reset();
    seen_ = 0;
    mean_.setZero();
  }

 private:
  using Row = Eigen::Array<double, 1, Eigen::Dynamic>;
  static constexpr double least_variance = 1e-6;
  /// In standard deviations, so that an artefact can't swamp the rest.
  static constexpr double farthest = 5;

  std::unique_ptr<RowStream> source_;
  double memory_;
  double seen_ = 0;
  Row mean_;
  Row variance_;
};

}  // namespace

Signals without_common_mode(const SignalView& samples) {
  if (samples.rows() < 3) {
    return samples;
  }
  // Added row by row, so that the rounding doesn't depend on the number of samples.
  Eigen::RowVectorXf sum = Eigen::RowVectorXf::Zero(samples.cols());
  for (const auto channel : samples.rowwise()) {
    sum += channel;
  }
  sum /= static_cast<float>(samples.rows());
  return samples.rowwise() - sum;
}

std::unique_ptr<RowStream> running_standardised(std::unique_ptr<RowStream> source, double memory) {
  return std::make_unique<RunningStandardiser>(std::move(source), memory);
}

}  // namespace sulcus
