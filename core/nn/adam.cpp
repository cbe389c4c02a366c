#include "nn/adam.hpp"

#include <algorithm>
#include <cmath>

namespace sulcus::nn {

namespace {

constexpr double mean_decay = 0.9;
constexpr double square_decay = 0.999;
constexpr float epsilon = 1e-8F;
constexpr Index piece_size = 4096;
constexpr const char* means_prefix = "optimizer.exp_avg.";
constexpr const char* squares_prefix = "optimizer.exp_avg_sq.";
constexpr const char* steps_name = "optimizer.step";

struct Rates {
  float step = 0;
  float square_correction = 0;
  float l2 = 0;
};

/// The moments of a unit that never fires would decay into subnormal numbers, which are slow.
float without_dust(float value) { return std::abs(value) < 1e-30F ? 0 : value; }

void update(float* __restrict weights, const float* __restrict gradients, float* __restrict means,
            float* __restrict squares, Index count, Rates rates) {
  for (Index at = 0; at < count; ++at) {
    const float gradient = gradients[at] + (rates.l2 * weights[at]);
    means[at] = without_dust(means[at] + (static_cast<float>(1 - mean_decay) * (gradient - means[at])));
    squares[at] =
        without_dust(squares[at] + (static_cast<float>(1 - square_decay) * ((gradient * gradient) - squares[at])));
    weights[at] -= rates.step * means[at] / ((std::sqrt(squares[at]) * rates.square_correction) + epsilon);
  }
}

}  // namespace

Adam::Adam(const Architecture& architecture, double l2, bool hidden_only)
    : means_(zero_weights(architecture, false)), squares_(means_) {
  const std::vector<Node>& nodes = architecture.nodes();
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    for (const auto member : {&Weights::weight, &Weights::bias}) {
      const bool hidden = member == &Weights::weight && nodes[node].is_product() && node + 1 < nodes.size();
      const float decay = hidden || !hidden_only ? static_cast<float>(l2) : 0;
      const Index size = std::ssize(means_[node].*member);
      for (Index first = 0; first < size; first += piece_size) {
        pieces_.push_back({node, member, first, std::min(piece_size, size - first), decay});
      }
    }
  }
}

void Adam::step(std::vector<Weights>& weights, const std::vector<Weights>& gradients, double rate,
                const Context& context) {
  ++steps_;
  const auto step = static_cast<float>(rate / (1 - std::pow(mean_decay, steps_)));
  const auto square_correction = static_cast<float>(1 / std::sqrt(1 - std::pow(square_decay, steps_)));
  context.parallel_for(std::ssize(pieces_), [&](Index index) {
    const Piece& piece = pieces_[index];
    const auto within = [&](auto& all) { return (all[piece.node].*piece.member).data() + piece.first; };
    update(within(weights), within(gradients), within(means_), within(squares_), piece.count,
           {step, square_correction, piece.l2});
  });
}

void Adam::save(const Architecture& architecture, Tensors& tensors) const {
  export_weights(architecture, means_, means_prefix, tensors);
  export_weights(architecture, squares_, squares_prefix, tensors);
  tensors[steps_name] = Tensor::of(std::vector{static_cast<std::int32_t>(steps_)});
}

void Adam::load(const Architecture& architecture, const Tensors& tensors) {
  const auto steps = tensor_named(tensors, steps_name).values<std::int32_t>();
  if (steps.size() != 1 || steps[0] < 0) {
    throw Error(ErrorCode::bad_file, "The checkpoint is damaged: it doesn't say how many steps were done.");
  }
  std::vector<Weights> means = import_weights(architecture, tensors, means_prefix, false);
  squares_ = import_weights(architecture, tensors, squares_prefix, false);
  means_ = std::move(means);
  steps_ = steps[0];
}

}  // namespace sulcus::nn
