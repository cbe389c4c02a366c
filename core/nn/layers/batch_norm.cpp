#include <cmath>

#include "kernels/normalise.hpp"
#include "nn/layer.hpp"

namespace sulcus::nn {

namespace {

/// With the addition of a shortcut and ReLU, where the node has them.
class BatchNorm final : public Layer {
 public:
  BatchNorm(const Node& node, Purpose purpose)
      : width_(node.output.width()), epsilon_(node.constant), rectified_(node.rectified), purpose_(purpose) {}

  [[nodiscard]] Needs needs() const override { return {.kept = 3.0 * width_, .shared = 2.0 * width_ * most_row_parts}; }

  void prepare(const Pass& pass) const override {
    for (Index channel = 0; channel < width_; ++channel) {
      use_statistics(pass, channel, pass.weights.running_mean[channel], pass.weights.running_variance[channel]);
    }
  }

  void forward(const Pass& pass) const override {
    if ((purpose_ == Purpose::training || purpose_ == Purpose::calibration) && !pass.repeated) {
      measure(pass);
    }
    if (purpose_ == Purpose::calibration) {
      std::copy_n(means(pass), width_, pass.weights.running_mean.data());
      std::copy_n(variances(pass), width_, pass.weights.running_variance.data());
    }
    for_each_row_part(pass.input, pass.context, [&](Index /*index*/, Part rows) {
      normalise(pass.input.data, pass.shortcut.data, pass.output.data, range(rows), normalisation(pass));
    });
  }

  void backward(const Pass& pass, const Gradients& gradients) const override {
    const NormalisedRows values{pass.input.data, pass.output.data, gradients.output.data};
    const double count = pass.input.rows();
    float* corrections = pass.shared;
    sum_over_rows(
        pass, [&](RowRange rows, float* sums) { add_gradient_moments(values, rows, normalisation(pass), sums); },
        [&](Index channel, double sum, double products) {
          const double variance = double{variances(pass)[channel]} + epsilon_;
          gradients.weights.bias[channel] = static_cast<float>(sum);
          gradients.weights.weight[channel] = static_cast<float>(products / std::sqrt(variance));
          corrections[channel] = static_cast<float>(scales(pass)[channel] * sum / count);
          corrections[width_ + channel] = static_cast<float>(scales(pass)[channel] * products / (count * variance));
        });
    if (gradients.input.data != nullptr) {
      for_each_row_part(pass.input, pass.context, [&](Index /*index*/, Part rows) {
        normalise_backward(values, range(rows), normalisation(pass), corrections, gradients.input.data,
                           gradients.shortcut.data);
      });
    }
    // Not in the forward pass, so that a step whose loss is not finite leaves no trace.
    update_running_statistics(pass);
  }

 private:
  [[nodiscard]] static float* means(const Pass& pass) { return pass.kept; }
  [[nodiscard]] float* variances(const Pass& pass) const { return pass.kept + width_; }
  [[nodiscard]] float* scales(const Pass& pass) const { return pass.kept + (2 * width_); }
  [[nodiscard]] RowRange range(Part rows) const { return {rows.first * width_, rows.end * width_, width_}; }
  [[nodiscard]] Normalisation normalisation(const Pass& pass) const {
    return {means(pass), scales(pass), pass.weights.bias.data(), rectified_};
  }

  void use_statistics(const Pass& pass, Index channel, double mean, double variance) const {
    means(pass)[channel] = static_cast<float>(mean);
    variances(pass)[channel] = static_cast<float>(variance);
    scales(pass)[channel] = static_cast<float>(pass.weights.weight[channel] / std::sqrt(variance + epsilon_));
  }

  /// `add(rows, sums)` adds up two sums for each channel, and `use(channel, first, second)` gets their totals.
  template <class Add, class Use>
  void sum_over_rows(const Pass& pass, const Add& add, const Use& use) const {
    for_each_row_part(pass.input, pass.context, [&](Index index, Part rows) {
      float* sums = pass.shared + (2 * width_ * index);
      std::fill_n(sums, 2 * width_, 0.0F);
      add(range(rows), sums);
    });
    const float* end = pass.shared + (2 * width_ * row_parts(pass.input));
    for (Index channel = 0; channel < width_; ++channel) {
      double first = 0;
      double second = 0;
      for (const float* sums = pass.shared; sums < end; sums += 2 * width_) {
        first += sums[channel];
        second += sums[width_ + channel];
      }
      use(channel, first, second);
    }
  }

  void measure(const Pass& pass) const {
    // Sums around a typical row keep their precision where a signal has a large offset.
    const float* pivot = pass.input.row(0, pass.input.length / 2);
    const double count = pass.input.rows();
    sum_over_rows(
        pass, [&](RowRange rows, float* sums) { add_moments(pass.input.data, rows, pivot, sums); },
        [&](Index channel, double sum, double squares) {
          const double shift = sum / count;
          use_statistics(pass, channel, pivot[channel] + shift, std::max((squares / count) - (shift * shift), 0.0));
        });
  }

  void update_running_statistics(const Pass& pass) const {
    constexpr float momentum = 0.1F;
    const auto count = static_cast<float>(pass.input.rows());
    const float unbiased = count / std::max(count - 1, 1.0F);
    for (Index channel = 0; channel < width_; ++channel) {
      float& mean = pass.weights.running_mean[channel];
      float& variance = pass.weights.running_variance[channel];
      mean += momentum * (means(pass)[channel] - mean);
      variance += momentum * ((variances(pass)[channel] * unbiased) - variance);
    }
  }

  Index width_;
  float epsilon_;
  bool rectified_;
  Purpose purpose_;
};

}  // namespace

std::unique_ptr<Layer> make_batch_norm(const Node& node, Purpose purpose) {
  return std::make_unique<BatchNorm>(node, purpose);
}

}  // namespace sulcus::nn
