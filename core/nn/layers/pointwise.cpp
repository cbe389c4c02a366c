#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "nn/layer.hpp"

namespace sulcus::nn {

namespace {

struct Relu {
  static float value(float x) { return std::max(x, 0.0F); }
  static float slope(float x) { return x > 0 ? 1.0F : 0.0F; }
};

struct Square {
  static float value(float x) { return x * x; }
  static float slope(float x) { return 2 * x; }
};

struct Log {
  static constexpr float least = 1e-6F;
  static float value(float x) { return std::log(std::max(x, least)); }
  static float slope(float x) { return x >= least ? 1 / x : 0.0F; }
};

template <class Function>
class Pointwise final : public Layer {
 public:
  explicit Pointwise(const Node& node) : channels_(node.output.channels) {}

  void forward(const Pass& pass) const override {
    fill(pass.output, pass.context, [input = pass.input.data](Index at) { return Function::value(input[at]); });
  }

  void backward(const Pass& pass, const Gradients& gradients) const override {
    fill(gradients.input, pass.context, [input = pass.input.data, gradient = gradients.output.data](Index at) {
      return gradient[at] * Function::slope(input[at]);
    });
  }

 private:
  template <class Value>
  void fill(Activations result, const Context& context, Value value) const {
    for_each_row_part(result, context, [=, channels = channels_](Index /*index*/, Part rows) {
      for (Index at = rows.first * result.width; at < rows.end * result.width; at += Blocks::side) {
        // Reading four before writing any lets the compiler use SIMD, though input and output may be the same.
        std::ranges::copy(std::array{value(at), value(at + 1), value(at + 2), value(at + 3)}, result.data + at);
      }
      // The channels that fill up the width have to stay zero.
      for (Index row = rows.first; row < rows.end && Function::value(0) != 0; ++row) {
        std::fill(result.row(0, row) + channels, result.row(0, row + 1), 0.0F);
      }
    });
  }

  Index channels_;
};

/// The mask is not stored: the backward pass draws it again.
class Dropout final : public Layer {
 public:
  Dropout(const Node& node, Purpose purpose) : rate_(purpose == Purpose::training ? node.constant : 0) {}

  void forward(const Pass& pass) const override { mask(pass, pass.input, pass.output); }
  void backward(const Pass& pass, const Gradients& gradients) const override {
    mask(pass, gradients.output, gradients.input);
  }

 private:
  void mask(const Pass& pass, Activations from, Activations to) const {
    if (rate_ == 0) {
      std::memmove(to.data, from.data, from.size() * sizeof(float));
      return;
    }
    for_each_row_part(from, pass.context, [&](Index index, Part rows) {
      const auto threshold = static_cast<std::int32_t>(rate_ * 65536);
      const float scale = 1 / (1 - rate_);
      Random random = pass.random.fork(index);
      for (Index at = rows.first * from.width; at < rows.end * from.width; at += Blocks::side) {
        const auto draws = std::bit_cast<std::array<std::uint16_t, Blocks::side>>(random.bits());
        std::array<float, Blocks::side> kept{};
        for (Index lane = 0; lane < Blocks::side; ++lane) {
          kept[lane] = from.data[at + lane] * scale * static_cast<float>(draws[lane] >= threshold);
        }
        std::ranges::copy(kept, to.data + at);
      }
    });
  }

  float rate_;
};

}  // namespace

std::unique_ptr<Layer> make_pointwise(const Node& node, Purpose purpose) {
  switch (node.operation) {
    case Operation::relu:
      return std::make_unique<Pointwise<Relu>>(node);
    case Operation::square:
      return std::make_unique<Pointwise<Square>>(node);
    case Operation::log:
      return std::make_unique<Pointwise<Log>>(node);
    default:
      return std::make_unique<Dropout>(node, purpose);
  }
}

}  // namespace sulcus::nn
