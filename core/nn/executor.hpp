#pragma once

#include <span>
#include <vector>

#include "nn/layer.hpp"
#include "nn/schedule.hpp"
#include "nn/workspace.hpp"

namespace sulcus::nn {

/// How a network is to be run on up to `windows` at a time. It takes next to no memory.
struct Plan {
  Plan(const Architecture& architecture, Purpose purpose, Index windows, Keep keep = Keep::nothing);

  /// What an `Executor` of it allocates.
  [[nodiscard]] double bytes() const {
    return sizeof(float) * (Workspace::floats(layers) + (schedule.floats() * windows));
  }

  Architecture architecture;
  Index windows;
  Layers layers;
  Schedule schedule;
};

/// Holds a plan's memory, and calls its layers in turn.
class Executor {
 public:
  explicit Executor(Plan plan);

  /// Has to follow each change of the weights.
  void prepare(std::vector<Weights>& weights, const Context& context) {
    workspace_.prepare(plan_.layers, weights, context);
  }
  /// `windows` goes by window, channel and sample. Returns the logits.
  Activations forward(std::span<const float> windows, std::vector<Weights>& weights, const Random& random,
                      const Context& context);
  /// Follows `forward`, once the logits have been replaced by their gradient.
  void backward(std::vector<Weights>& weights, std::vector<Weights>& gradients, const Random& random,
                const Context& context);

  [[nodiscard]] Index capacity() const { return plan_.windows; }

 private:
  [[nodiscard]] Activations view(int buffer, Shape shape) const;
  Pass pass_for(const Task& task, std::vector<Weights>& weights, const Random& random, const Context& context);

  Plan plan_;
  Workspace workspace_;
  std::vector<Buffer> buffers_;
  /// In the pass that is under way.
  Index windows_ = 0;
};

/// How many windows `values` holds. Throws unless they are whole.
Index count_windows(std::span<const float> values, Shape shape);

/// Stores samples that have a row for each channel, `stride` floats apart, as steps of `shape.width()` floats.
void store_steps(const float* samples, Index stride, Shape shape, float* steps);

/// A row for each step of each window, without the channels that fill up the width.
inline auto as_rows(const Activations& values, Index channels) {
  using View = Eigen::Map<RowMajor<float>, Eigen::Unaligned, Eigen::OuterStride<>>;
  return View(values.data, values.rows(), channels, Eigen::OuterStride<>(values.width));
}

}  // namespace sulcus::nn
