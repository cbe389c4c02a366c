#include "nn/layer.hpp"

namespace sulcus::nn {

namespace {

/// As in PyTorch, padding counts as zeros in a mean and never wins a maximum.
class Pool final : public Layer {
 public:
  explicit Pool(const Node& node)
      : taps_(node.taps),
        input_length_(node.input.length),
        width_(node.input.width()),
        averages_(node.operation == Operation::average) {}

  void forward(const Pass& pass) const override {
    for_each_row_part(pass.output, pass.context, [&](Index /*index*/, Part rows) {
      for (Index row = rows.first; row < rows.end; ++row) {
        pool(pass, row / pass.output.length, row % pass.output.length);
      }
    });
  }

  void update(const Pass& pass, std::span<const Index> steps) const override {
    for (const Index step : steps) {
      pool(pass, 0, step);
    }
  }

  void backward(const Pass& pass, const Gradients& gradients) const override {
    pass.context.parallel_for(gradients.output.windows, [&](Index window) {
      std::fill(gradients.input.row(window), gradients.input.row(window + 1), 0.0F);
      for (Index step = 0; step < gradients.output.length; ++step) {
        const float* gradient = gradients.output.row(window, step);
        if (averages_) {
          spread(gradient, gradients.input.row(window), step);
        } else {
          give_to_largest(gradient, pass.input.row(window), gradients.input.row(window), step);
        }
      }
    });
  }

 private:
  using Row = Eigen::Map<Eigen::ArrayXf>;

  /// Where in a window's floats the steps that `step` reads begin and end.
  [[nodiscard]] Index first(Index step) const { return std::max<Index>(taps_.source(step, 0), 0) * width_; }
  [[nodiscard]] Index end(Index step) const {
    return std::min(taps_.source(step, taps_.count), input_length_) * width_;
  }

  void pool(const Pass& pass, Index window, Index step) const {
    float* input = pass.input.row(window);
    Row output(pass.output.row(window, step), width_);
    output = Row(input + first(step), width_);
    for (Index at = first(step) + width_; at < end(step); at += width_) {
      if (averages_) {
        output += Row(input + at, width_);
      } else {
        output = output.max<Eigen::PropagateNaN>(Row(input + at, width_));
      }
    }
    if (averages_) {
      output /= static_cast<float>(taps_.count);
    }
  }

  void spread(const float* gradient, float* input_gradient, Index step) const {
    for (Index at = first(step); at < end(step); at += width_) {
      Row(input_gradient + at, width_) += Eigen::ArrayXf::Map(gradient, width_) / static_cast<float>(taps_.count);
    }
  }

  void give_to_largest(const float* gradient, const float* input, float* input_gradient, Index step) const {
    const Index stop = end(step);
    for (Index channel = 0; channel < width_; ++channel) {
      Index largest = first(step) + channel;
      for (Index at = largest + width_; at < stop; at += width_) {
        largest = input[at] > input[largest] ? at : largest;
      }
      input_gradient[largest] += gradient[channel];
    }
  }

  Taps taps_;
  Index input_length_;
  Index width_;
  bool averages_;
};

}  // namespace

std::unique_ptr<Layer> make_pool(const Node& node) { return std::make_unique<Pool>(node); }

}  // namespace sulcus::nn
