#pragma once

#include <utility>
#include <vector>

#include "nn/weights.hpp"

namespace sulcus::nn {

/// An architecture with its weights. A plain value: copy it to keep the best weights so far.
class Network {
 public:
  /// With PyTorch's default initialisation. Throws if the weights are too large for memory.
  Network(Architecture architecture, const Random& random)
      : architecture_(std::move(architecture)), weights_(initial_weights(architecture_, random)) {}
  /// From PyTorch's `state_dict`. Checks each shape, and ignores other tensors.
  Network(Architecture architecture, const Tensors& tensors)
      : architecture_(std::move(architecture)), weights_(import_weights(architecture_, tensors, "", true)) {}

  /// PyTorch's `state_dict`.
  [[nodiscard]] Tensors save() const {
    Tensors tensors;
    export_weights(architecture_, weights_, "", tensors);
    return tensors;
  }

  [[nodiscard]] const Architecture& architecture() const { return architecture_; }
  /// One for each node.
  [[nodiscard]] const std::vector<Weights>& weights() const { return weights_; }
  [[nodiscard]] std::vector<Weights>& weights() { return weights_; }

 private:
  Architecture architecture_;
  std::vector<Weights> weights_;
};

}  // namespace sulcus::nn
