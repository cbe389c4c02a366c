#pragma once

#include <vector>

#include "base/random.hpp"
#include "base/tensor.hpp"
#include "nn/architecture.hpp"

namespace sulcus::nn {

/// What one node has learned, in the kernels' layout.
struct Weights {
  std::vector<float> weight;
  std::vector<float> bias;
  std::vector<float> running_mean;
  std::vector<float> running_variance;
};

/// An architecture with its weights. A plain value: copy it to keep the best weights so far.
class Network {
 public:
  /// With PyTorch's default initialisation. Throws if the weights are too large for memory.
  Network(Architecture architecture, const Random& random);
  /// From PyTorch's `state_dict`. Checks each shape, and ignores other tensors.
  Network(Architecture architecture, const Tensors& tensors);

  /// PyTorch's `state_dict`.
  [[nodiscard]] Tensors save() const;

  [[nodiscard]] const Architecture& architecture() const { return architecture_; }
  /// One for each node.
  [[nodiscard]] const std::vector<Weights>& weights() const { return weights_; }
  [[nodiscard]] std::vector<Weights>& weights() { return weights_; }

 private:
  Architecture architecture_;
  std::vector<Weights> weights_;
};

}  // namespace sulcus::nn
