#include "nn/architecture.hpp"

#include "base/text.hpp"
#include "nn/memory.hpp"

namespace sulcus::nn {

namespace {

Index padding_before(const Convolution& layer, Index length) {
  const Index reach = layer.dilation * (layer.kernel - 1);
  switch (layer.padding) {
    case Padding::centred:
      return reach / 2;
    case Padding::causal:
      return reach - ((length - 1) % layer.stride);
    default:
      return 0;
  }
}

std::int64_t weight_count(const Node& node) {
  return node.is_product() ? std::int64_t{node.taps.count} * node.input.channels * node.output.channels : 0;
}

/// Past this, the sizes that are worked out for a node could overflow an index.
void require_reasonable_size(const Node& node) {
  const double activations = static_cast<double>(node.output.length) * node.output.width();
  const double weights = node.is_product() ? 1.0 * node.taps.count * node.input.width() * node.output.width() : 0;
  constexpr double copies = 8;
  require_memory(copies * sizeof(float) * (activations + weights), "One layer of this network");
}

}  // namespace

Architecture::Architecture(Shape input) : nodes_{{.input = input, .output = input}} {
  if (input.channels < 1 || input.length < 1) {
    throw Error(ErrorCode::mismatch, "A network needs a window of at least one channel and one sample.");
  }
  require_reasonable_size(nodes_.front());
}

std::string Architecture::next_name() { return std::to_string(modules_++); }

Node& Architecture::add(Operation operation, std::string name, int source) {
  const Shape shape = nodes_[source].output;
  nodes_.push_back(
      {.operation = operation, .name = std::move(name), .source = source, .input = shape, .output = shape});
  if (flat_ && operation != Operation::dropout && operation != Operation::relu && operation != Operation::readout) {
    throw Error(ErrorCode::bad_recipe, "Only dropout and ReLU can stand between flatten and the next linear layer.");
  }
  return nodes_.back();
}

Node& Architecture::add_sliding(Operation operation, std::string name, int source, const Convolution& layer) {
  Node& node = add(operation, std::move(name), source);
  const Index before = padding_before(layer, node.input.length);
  const Index after = layer.padding == Padding::centred ? before : 0;
  const Index room = before + node.input.length + after - (layer.dilation * (layer.kernel - 1)) - 1;
  if (room < 0) {
    throw Error(ErrorCode::mismatch,
                concat("The window is too short for this network: layer ", modules_, " gets ",
                       counted(node.input.length, "step"), " and needs ", node.input.length - room, "."));
  }
  node.output = {node.is_product() ? layer.width : node.input.channels, (room / layer.stride) + 1};
  node.taps = {layer.kernel, node.output.length > 1 ? layer.stride : 1, layer.dilation, before};
  node.bias = layer.bias;
  require_reasonable_size(node);
  return node;
}

Node& Architecture::add_batch_norm(std::string name, int source, float epsilon) {
  Node& node = add(Operation::batch_norm, std::move(name), source);
  node.constant = epsilon;
  return node;
}

void Architecture::convolution(const Convolution& layer) {
  add_sliding(Operation::convolution, next_name(), last(), layer);
}

void Architecture::batch_norm(float epsilon) { add_batch_norm(next_name(), last(), epsilon); }

void Architecture::relu() {
  std::string name = next_name();
  if (nodes_.back().operation == Operation::batch_norm) {
    nodes_.back().rectified = true;
  } else {
    add(Operation::relu, std::move(name), last());
  }
}

void Architecture::square() { add(Operation::square, next_name(), last()); }

void Architecture::log() { add(Operation::log, next_name(), last()); }

void Architecture::residual(const Convolution& layer) {
  if (layer.padding == Padding::none || (layer.padding == Padding::centred && layer.kernel % 2 == 0)) {
    throw Error(ErrorCode::bad_recipe, "A residual block needs causal padding, or centred padding and an odd kernel.");
  }
  const std::string name = next_name();
  const int entry = last();
  Convolution second = layer;
  second.stride = 1;
  add_sliding(Operation::convolution, name + ".path.0", entry, layer);
  add_batch_norm(name + ".path.1", last(), default_epsilon).rectified = true;
  add_sliding(Operation::convolution, name + ".path.3", last(), second);
  const int path = last();
  int shortcut = entry;
  if (layer.width != nodes_[entry].output.channels || layer.stride > 1) {
    add_sliding(Operation::convolution, name + ".shortcut.0", entry,
                {.width = layer.width, .kernel = 1, .stride = layer.stride, .padding = layer.padding});
    add_batch_norm(name + ".shortcut.1", last(), default_epsilon);
    shortcut = last();
  }
  for (int node = entry + 1; node <= last(); ++node) {
    nodes_[node].inner = true;
  }
  Node& sum = add_batch_norm(name + ".path.4", path, default_epsilon);
  sum.shortcut = shortcut;
  sum.rectified = true;
}

void Architecture::average_pool(Index size, Index stride, Padding padding) {
  add_sliding(Operation::average, next_name(), last(), {.kernel = size, .stride = stride, .padding = padding});
}

void Architecture::max_pool(Index size, Index stride, Padding padding) {
  add_sliding(Operation::maximum, next_name(), last(), {.kernel = size, .stride = stride, .padding = padding});
}

void Architecture::dropout(double rate) {
  std::string name = next_name();
  if (rate > 0) {
    add(Operation::dropout, std::move(name), last()).constant = static_cast<float>(rate);
  }
}

void Architecture::flatten() {
  next_name();
  flat_ = output().length > 1;
}

void Architecture::last_step() { average_pool(1, output().length, Padding::causal); }

void Architecture::linear(Index width) {
  const Convolution layer{
      .width = width, .kernel = flat_ ? output().length : 1, .padding = Padding::none, .bias = true};
  add_sliding(flat_ ? Operation::readout : Operation::convolution, next_name(), last(), layer).linear = true;
  flat_ = false;
}

std::int64_t Architecture::parameter_count() const {
  std::int64_t count = 0;
  for (const Node& node : nodes_) {
    const int vectors = node.operation == Operation::batch_norm ? 2 : static_cast<int>(node.bias);
    count += weight_count(node) + (vectors * node.output.channels);
  }
  return count;
}

double Architecture::flops() const {
  double sum = 0;
  for (const Node& node : nodes_) {
    sum += 2 * static_cast<double>(weight_count(node)) * node.output.length;
  }
  return sum;
}

}  // namespace sulcus::nn
