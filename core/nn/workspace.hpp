#pragma once

#include <vector>

#include "nn/layer.hpp"
#include "nn/memory.hpp"

namespace sulcus::nn {

/// The memory that layers ask for.
class Workspace {
 public:
  Workspace(const Architecture& architecture, const Layers& layers);
  static double floats(const Layers& layers);

  /// For the layer at `node`, as yet without activations.
  Pass pass(int node, std::vector<Weights>& weights, const Context& context);
  void prepare(const Layers& layers, std::vector<Weights>& weights, const Context& context);

 private:
  Needs total_;
  std::vector<Buffer> kept_;
  Buffer shared_;
  Buffer lanes_;
  std::vector<float> zeros_;
};

}  // namespace sulcus::nn
