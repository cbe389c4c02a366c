#include "nn/layer.hpp"

namespace sulcus::nn {

namespace {

std::unique_ptr<Layer> make_layer(const Node& node, Purpose purpose, Index windows) {
  switch (node.operation) {
    case Operation::input:
      return nullptr;
    case Operation::convolution:
      return make_convolution(node, purpose, windows);
    case Operation::readout:
      return make_readout(node, windows);
    case Operation::batch_norm:
      return make_batch_norm(node, purpose);
    case Operation::average:
    case Operation::maximum:
      return make_pool(node);
    default:
      return make_pointwise(node, purpose);
  }
}

}  // namespace

void Layer::update(const Pass& pass, std::span<const Index> steps) const {
  for (std::size_t first = 0, end = 1; first < steps.size(); first = end++) {
    while (end < steps.size() && steps[end] == steps[end - 1] + 1) {
      ++end;
    }
    Pass run = pass;
    for (Activations* values : {&run.input, &run.shortcut, &run.output}) {
      if (values->data != nullptr) {
        *values = {values->row(0, steps[first]), 1, static_cast<Index>(end - first), values->width};
      }
    }
    forward(run);
  }
}

Layers make_layers(const Architecture& architecture, Purpose purpose, Index windows) {
  Layers layers;
  for (const Node& node : architecture.nodes()) {
    layers.push_back(make_layer(node, purpose, windows));
  }
  return layers;
}

}  // namespace sulcus::nn
