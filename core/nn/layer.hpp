#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "nn/sharing.hpp"
#include "nn/weights.hpp"

namespace sulcus::nn {

/// A view of values that go by window, step and channel.
struct Activations {
  float* data = nullptr;
  Index windows = 0;
  Index length = 0;
  Index width = 0;

  [[nodiscard]] Index rows() const { return windows * length; }
  [[nodiscard]] Index size() const { return rows() * width; }
  [[nodiscard]] float* row(Index window, Index step = 0) const { return data + (((window * length) + step) * width); }
};

enum class Purpose : std::uint8_t { training, inference, streaming, calibration };

/// The floats that a layer asks for, besides its weights and activations.
struct Needs {
  double kept = 0;
  double shared = 0;
  double lane = 0;
};

/// What a layer works with in one call.
struct Pass {
  const Context& context;
  Weights& weights;
  /// The layer's own, from call to call.
  float* kept = nullptr;
  /// Scratch for this call.
  float* shared = nullptr;
  float* lanes = nullptr;
  Index lane_size = 0;
  /// A row as wide as any, never written.
  float* zeros = nullptr;

  Activations input;
  Activations shortcut;
  Activations output;
  /// The same in each pass of one training step.
  Random random{0};
  /// The output was computed before in this step, and not kept.
  bool repeated = false;

  /// Calls `body(task, scratch)` for each task, where no other thread uses that scratch meanwhile.
  template <class Body>
  void for_each_task(Index tasks, const Body& body) const {
    share_out(tasks, context, [&](Index task, Index lane) { body(task, lanes + (lane * lane_size)); });
  }
};

struct Gradients {
  Activations output;
  /// Without data where nothing before the layer learns.
  Activations input;
  Activations shortcut;
  /// `input` holds a shortcut's gradient already.
  bool accumulate = false;
  Weights& weights;
};

/// The arithmetic of one node. A pointwise layer may be given the same memory to read and to write.
class Layer {
 public:
  virtual ~Layer() = default;

  [[nodiscard]] virtual Needs needs() const { return {}; }
  /// Called whenever the weights have changed.
  virtual void prepare(const Pass& /*pass*/) const {}
  virtual void forward(const Pass& pass) const = 0;
  /// Computes only these steps of one window, which are in order. As it stands, it serves pointwise layers.
  virtual void update(const Pass& pass, std::span<const Index> steps) const;
  /// `pass` has the input only if `reads_input`, and the output only if the node has a shortcut.
  virtual void backward(const Pass& pass, const Gradients& gradients) const = 0;
};

/// Whether the node's backward pass needs its input.
inline bool reads_input(const Node& node) {
  return node.operation != Operation::average && node.operation != Operation::dropout;
}

/// One for each node but the input, for up to `windows` at a time. They hold next to no memory.
using Layers = std::vector<std::unique_ptr<Layer>>;
Layers make_layers(const Architecture& architecture, Purpose purpose, Index windows);

std::unique_ptr<Layer> make_convolution(const Node& node, Purpose purpose, Index windows);
std::unique_ptr<Layer> make_readout(const Node& node, Index windows);
std::unique_ptr<Layer> make_batch_norm(const Node& node, Purpose purpose);
std::unique_ptr<Layer> make_pool(const Node& node);
std::unique_ptr<Layer> make_pointwise(const Node& node, Purpose purpose);

/// Rows are cut into parts that are worth a thread's while. Their number depends on the size alone.
constexpr Index most_row_parts = 32;
inline Index row_parts(const Activations& values) {
  return std::clamp<Index>(values.size() / 2048, 1, std::min(most_row_parts, values.rows()));
}

/// Calls `body(index, rows)` for each of those parts.
template <class Body>
void for_each_row_part(const Activations& values, const Context& context, const Body& body) {
  const Index parts = row_parts(values);
  share_out(parts, context, [&](Index index, Index /*lane*/) { body(index, Part(values.rows(), parts, index)); });
}

}  // namespace sulcus::nn
