#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/tensor.hpp"
#include "nn/architecture.hpp"

namespace sulcus::nn {

/// What one node learns, with zeros for the channels that fill up a shape's width. A convolution's weight goes by tap,
/// input and output, and a readout's by output, step and input.
struct Weights {
  std::vector<float> weight;
  std::vector<float> bias;
  std::vector<float> running_mean;
  std::vector<float> running_variance;
};

/// The floats of one copy of a network's weights.
double stored_size(const Architecture& architecture);

/// For each node. Gradients and Adam's moments start like this, and have no running statistics.
std::vector<Weights> zero_weights(const Architecture& architecture, bool with_statistics);
/// PyTorch's default initialisation.
std::vector<Weights> initial_weights(const Architecture& architecture, const Random& random);

/// Adds them to `tensors` in PyTorch's shapes and under its names, after `prefix`.
void export_weights(const Architecture& architecture, const std::vector<Weights>& weights, const std::string& prefix,
                    Tensors& tensors);
std::vector<Weights> import_weights(const Architecture& architecture, const Tensors& tensors, const std::string& prefix,
                                    bool with_statistics);

}  // namespace sulcus::nn
