#pragma once

#include <memory>

#include "base/context.hpp"
#include "nn/network.hpp"

namespace sulcus::nn {

/// Runs a copy of a trained network on a window that slides over a signal, and computes only what each move changes.
/// The results equal `Predictor`'s up to rounding, and don't depend on how the signal is cut into pieces.
class Stream {
 public:
  /// The first window is the first full one, and the next ones follow every `hop` samples.
  explicit Stream(Network network, Index hop = 1);
  ~Stream();

  /// `samples` has a row for each channel. Gives a row for each window that they complete: its newest step's logits.
  RowMajor<float> push(const Eigen::Ref<const Signals>& samples, const Context& context);
  /// Forgets the past, as after a gap.
  void reset();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sulcus::nn
