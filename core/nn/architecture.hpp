#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "base/registry.hpp"
#include "kernels/block_product.hpp"

namespace sulcus::nn {

inline Index divide_up(Index count, Index size) { return (count + size - 1) / size; }

/// The size of one window, on its way through a network.
struct Shape {
  Index channels = 0;
  Index length = 0;

  /// The floats that a step takes in memory, where zeros fill the channels up to whole tiles of the product's kernel.
  [[nodiscard]] Index width() const { return divide_up(channels, product_columns) * product_columns; }
};

enum class Padding : std::uint8_t {
  centred,  ///< Zeros on both sides, as PyTorch's `padding = dilation * (kernel - 1) / 2`.
  causal,   ///< Zeros before only. Whatever the stride, the last step ends at the newest one of the input.
  none,
};

struct Convolution {
  Index width = 0;
  Index kernel = 3;
  Index stride = 1;
  Index dilation = 1;
  Padding padding = Padding::centred;
  bool bias = false;
};

/// Output step `i` reads the input steps `i * stride + tap * dilation - before`, and zeros outside the window.
struct Taps {
  Index count = 1;
  Index stride = 1;
  Index dilation = 1;
  Index before = 0;

  [[nodiscard]] Index source(Index step, Index tap) const { return (step * stride) + (tap * dilation) - before; }
};

enum class Operation : std::uint8_t {
  input,
  convolution,
  readout,  ///< A linear layer over all steps at once.
  average,
  maximum,
  batch_norm,
  relu,
  square,
  log,
  dropout,
};

/// One operation on the output of an earlier node.
struct Node {
  Operation operation = Operation::input;
  /// PyTorch's name for the module, such as "0.path.3".
  std::string name;
  int source = -1;
  Shape input;
  Shape output;
  Taps taps;
  /// A convolution that PyTorch stores as a linear layer.
  bool linear = false;
  bool bias = false;
  /// Batch norm adds this node's output, if there is one, and then applies ReLU if `rectified`.
  int shortcut = -1;
  bool rectified = false;
  /// Dropout's rate, or batch norm's epsilon.
  float constant = 0;
  /// Inside a residual block, where its output may be recomputed instead of kept.
  bool inner = false;

  [[nodiscard]] bool is_product() const {
    return operation == Operation::convolution || operation == Operation::readout;
  }
  [[nodiscard]] bool learns() const { return is_product() || operation == Operation::batch_norm; }
  /// Each value of its output comes from the value at the same place in its input.
  [[nodiscard]] bool is_pointwise() const { return operation >= Operation::batch_norm; }
};

/// A network's layers, without weights. Each call adds what is one module of a PyTorch `Sequential`, and throws if
/// the window is too short for it.
class Architecture {
 public:
  static constexpr float default_epsilon = 1e-5F;

  explicit Architecture(Shape input);

  void convolution(const Convolution& layer);
  void batch_norm(float epsilon = default_epsilon);
  void relu();
  void square();
  /// Of values clamped to 1e-6 or more. After `square` and `average_pool` it gives log power.
  void log();
  /// Convolution, batch norm, ReLU, convolution, batch norm; plus the shortcut; ReLU. Only the first has the stride.
  void residual(const Convolution& layer);
  void average_pool(Index size, Index stride, Padding padding = Padding::none);
  void max_pool(Index size, Index stride, Padding padding = Padding::none);
  void dropout(double rate);
  /// The next linear layer reads all steps at once.
  void flatten();
  /// Keeps the newest step alone.
  void last_step();
  /// Applies to each step, unless `flatten` came before.
  void linear(Index width);

  [[nodiscard]] Shape input() const { return nodes_.front().output; }
  [[nodiscard]] Shape output() const { return nodes_.back().output; }
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

  [[nodiscard]] std::int64_t parameter_count() const;
  /// Of one window's forward pass by plain convolution. A training step takes three times this for each window.
  [[nodiscard]] double flops() const;

 private:
  [[nodiscard]] int last() const { return static_cast<int>(nodes_.size()) - 1; }
  std::string next_name();
  Node& add(Operation operation, std::string name, int source);
  Node& add_sliding(Operation operation, std::string name, int source, const Convolution& layer);
  Node& add_batch_norm(std::string name, int source, float epsilon);

  std::vector<Node> nodes_;
  int modules_ = 0;
  bool flat_ = false;
};

/// Adds every layer but the last, linear one.
using Design = void (*)(Architecture& architecture, const Settings& settings);

/// "resnet" is {widths, dropout, average}; "sequential" is {layers}.
inline Registry<Design>& networks() {
  static Registry<Design> registry("network");
  return registry;
}

/// The layers of a member of `networks()`, ending in a linear one that gives `outputs` logits.
Architecture design_network(const Settings& network, Shape input, Index outputs);

}  // namespace sulcus::nn
