#pragma once

#include <vector>

#include "base/context.hpp"
#include "nn/weights.hpp"

namespace sulcus::nn {

/// PyTorch's Adam, with its default betas and epsilon.
class Adam {
 public:
  /// `l2` is `weight_decay`. With `hidden_only` it spares biases, batch norm and the last layer.
  Adam(const Architecture& architecture, double l2, bool hidden_only);

  void step(std::vector<Weights>& weights, const std::vector<Weights>& gradients, double rate, const Context& context);
  [[nodiscard]] Index steps_done() const { return steps_; }

  /// Under "optimizer.".
  void save(const Architecture& architecture, Tensors& tensors) const;
  void load(const Architecture& architecture, const Tensors& tensors);

 private:
  /// One task's share of the parameters.
  struct Piece {
    std::size_t node;
    std::vector<float> Weights::* member;
    Index first;
    Index count;
    float l2;
  };

  std::vector<Weights> means_;
  std::vector<Weights> squares_;
  std::vector<Piece> pieces_;
  Index steps_ = 0;
};

}  // namespace sulcus::nn
