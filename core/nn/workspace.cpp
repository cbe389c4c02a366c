#include "nn/workspace.hpp"

#include <cmath>

namespace sulcus::nn {

namespace {

Needs needs_of(const std::unique_ptr<Layer>& layer) { return layer ? layer->needs() : Needs{}; }

Needs total_needs(const Layers& layers) {
  Needs total;
  for (const auto& layer : layers) {
    const Needs needs = needs_of(layer);
    total.kept += needs.kept;
    total.shared = std::max(total.shared, needs.shared);
    total.lane = std::max(total.lane, std::ceil(needs.lane / Blocks::area) * Blocks::area);
  }
  return total;
}

}  // namespace

Workspace::Workspace(const Architecture& architecture, const Layers& layers)
    : total_(total_needs(layers)), shared_(total_.shared), lanes_(total_.lane * most_lanes) {
  Index widest = 0;
  for (std::size_t node = 0; node < layers.size(); ++node) {
    kept_.emplace_back(needs_of(layers[node]).kept);
    widest = std::max(widest, architecture.nodes()[node].output.width());
  }
  zeros_.resize(widest);
}

double Workspace::floats(const Layers& layers) {
  const Needs total = total_needs(layers);
  return total.kept + total.shared + (total.lane * most_lanes);
}

Pass Workspace::pass(int node, std::vector<Weights>& weights, const Context& context) {
  return {.context = context,
          .weights = weights[node],
          .kept = kept_[node].data(),
          .shared = shared_.data(),
          .lanes = lanes_.data(),
          .lane_size = static_cast<Index>(total_.lane),
          .zeros = zeros_.data()};
}

void Workspace::prepare(const Layers& layers, std::vector<Weights>& weights, const Context& context) {
  context.parallel_for(std::ssize(layers) - 1, [&](Index index) {
    const int node = static_cast<int>(index) + 1;
    layers[node]->prepare(pass(node, weights, context));
  });
}

}  // namespace sulcus::nn
