#pragma once

#include <cstdint>
#include <span>

#include "base/matrix.hpp"

namespace sulcus::nn {

enum class Loss : std::uint8_t {
  binary_cross_entropy,  ///< A sigmoid on each output.
  cross_entropy,         ///< A softmax over each step's outputs.
};

/// Returns the mean loss, and replaces the logits by its gradient. `targets` has their layout; a row whose first
/// target is negative is left out.
double loss_and_gradient(Loss loss, Eigen::Ref<RowMajor<float>> logits, std::span<const float> targets);

}  // namespace sulcus::nn
