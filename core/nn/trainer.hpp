#pragma once

#include <memory>
#include <span>

#include "base/context.hpp"
#include "nn/loss.hpp"
#include "nn/network.hpp"

namespace sulcus::nn {

struct TrainingOptions {
  Index batch = 32;
  Loss loss = Loss::binary_cross_entropy;
  double learning_rate = 1e-3;
  /// Adam's `weight_decay`.
  double l2 = 0;
  /// Spares biases, batch norm and the last layer.
  bool l2_hidden_only = false;
  /// Step n, counted from 1, takes n / `warm_up` of the rate.
  Index warm_up = 0;
  /// Where above zero, the rate falls to zero along half a cosine over this many steps.
  Index decay_steps = 0;
  /// Above this, activations are recomputed in the backward pass instead of kept. The results are the same.
  double memory_budget = 750e6;
};

/// What a `Trainer` and its network take, in bytes.
double training_memory(const Architecture& architecture, const TrainingOptions& options);

/// Trains a network with Adam. It allocates everything at the start, and nothing in a step.
class Trainer {
 public:
  /// `random` seeds dropout. Throws, before allocating, if training would not fit in memory.
  Trainer(Network network, const TrainingOptions& options, const Random& random);
  ~Trainer();

  /// `windows` goes by window, channel and sample, and holds at most a batch. `targets` goes by window, output step
  /// and output; a step whose first target is negative is left out of the loss. Returns the mean loss. Where that is
  /// not finite it throws, and the weights stay as they were.
  double step(std::span<const float> windows, std::span<const float> targets, const Context& context);

  /// The last step's logits, laid out as its targets.
  [[nodiscard]] std::span<const float> logits() const;
  [[nodiscard]] Index steps_done() const;
  [[nodiscard]] const Network& network() const;

  /// The network's tensors, and Adam's under "optimizer.".
  [[nodiscard]] Tensors save() const;
  /// Given the same `random` and batches, the run goes on as if it had never stopped.
  void load(const Tensors& tensors);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sulcus::nn
