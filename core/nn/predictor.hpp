#pragma once

#include <memory>
#include <span>

#include "base/context.hpp"
#include "nn/network.hpp"

namespace sulcus::nn {

/// Runs a copy of a trained network on whole windows.
class Predictor {
 public:
  explicit Predictor(Network network);
  ~Predictor();

  /// `windows` goes by window, channel and sample, and may hold any number. The result has a row for each output
  /// step of each window, and a column for each output.
  RowMajor<float> logits(std::span<const float> windows, const Context& context);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Replaces batch norm's running statistics by those of `windows`, taken all at once and without dropout.
void calibrate(Network& network, std::span<const float> windows, const Context& context);

}  // namespace sulcus::nn
