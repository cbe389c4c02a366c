#pragma once

#include <vector>

#include "nn/architecture.hpp"

namespace sulcus::nn {

/// Stands for a buffer that a task doesn't use.
constexpr int no_buffer = -1;

/// The buffers that hold a node's values, or their gradients.
struct Buffers {
  int input = no_buffer;
  int shortcut = no_buffer;
  int output = no_buffer;
};

/// One call of a layer.
struct Task {
  enum class Kind : std::uint8_t { forward, repeat, backward };

  Kind kind = Kind::forward;
  int node = 0;
  Buffers values;
  Buffers gradients;
  bool accumulate = false;
};

enum class Keep : std::uint8_t {
  nothing,        ///< There is no backward pass.
  block_outputs,  ///< The backward pass recomputes what lies inside each residual block.
  everything,
};

/// The order of the layers' calls, and buffers for them that are reused as soon as they are free.
struct Schedule {
  Schedule(const Architecture& architecture, Keep keep);

  /// For each window.
  [[nodiscard]] double floats() const;

  /// The forward pass has one task for each node, the input first, and the backward pass follows it. In between, the
  /// loss replaces the logits by their gradient.
  std::vector<Task> tasks;
  /// The floats of each buffer, for each window.
  std::vector<Index> sizes;
};

}  // namespace sulcus::nn
