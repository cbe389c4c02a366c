#include "nn/weights.hpp"

#include <cmath>

#include "base/text.hpp"
#include "nn/memory.hpp"

namespace sulcus::nn {

namespace {

struct Axis {
  Index count = 1;
  Index stride = 0;
};

/// One of PyTorch's tensors, and where its values are stored.
struct Field {
  std::size_t node = 0;
  std::string name;
  std::vector<float> Weights::* member = nullptr;
  Tensor::Shape shape;
  Index stored = 0;
  Axis outputs;
  Axis inputs;
  Axis taps;
  /// It starts uniformly within `spread` of `centre`.
  float centre = 0;
  double spread = 0;

  /// Calls `body` with each stored position, in PyTorch's order.
  template <class Body>
  void for_each(const Body& body) const {
    for (Index output = 0; output < outputs.count; ++output) {
      for (Index input = 0; input < inputs.count; ++input) {
        for (Index tap = 0; tap < taps.count; ++tap) {
          body((output * outputs.stride) + (input * inputs.stride) + (tap * taps.stride));
        }
      }
    }
  }
};

Field channel_field(const Node& node, const char* name, std::vector<float> Weights::* member, float centre = 0) {
  return {.name = name,
          .member = member,
          .shape = {node.output.channels},
          .stored = node.output.width(),
          .outputs = {node.output.channels, 1},
          .centre = centre};
}

Field product_field(const Node& node) {
  const Index outputs = node.output.channels;
  const Index inputs = node.input.channels;
  const Index taps = node.taps.count;
  const Index depth = taps * node.input.width();
  const bool by_output = node.operation == Operation::readout;
  const Index input_stride = by_output ? 1 : node.output.width();
  return {.name = "weight",
          .member = &Weights::weight,
          .shape = node.linear ? Tensor::Shape{outputs, inputs * taps} : Tensor::Shape{outputs, inputs, taps},
          .stored = depth * (by_output ? outputs : node.output.width()),
          .outputs = {outputs, by_output ? depth : 1},
          .inputs = {inputs, input_stride},
          .taps = {taps, node.input.width() * input_stride},
          .spread = 1 / std::sqrt(inputs * taps)};
}

std::vector<Field> fields_of(const Node& node, bool with_statistics) {
  std::vector<Field> fields;
  if (node.is_product()) {
    fields.push_back(product_field(node));
    if (node.bias) {
      fields.push_back(channel_field(node, "bias", &Weights::bias));
      fields.back().spread = fields.front().spread;
    }
  } else if (node.operation == Operation::batch_norm) {
    fields.push_back(channel_field(node, "weight", &Weights::weight, 1));
    fields.push_back(channel_field(node, "bias", &Weights::bias));
    if (with_statistics) {
      fields.push_back(channel_field(node, "running_mean", &Weights::running_mean));
      fields.push_back(channel_field(node, "running_var", &Weights::running_variance, 1));
    }
  }
  return fields;
}

std::vector<Field> fields_of(const Architecture& architecture, bool with_statistics = true) {
  std::vector<Field> fields;
  for (std::size_t index = 0; index < architecture.nodes().size(); ++index) {
    const Node& node = architecture.nodes()[index];
    for (Field& field : fields_of(node, with_statistics)) {
      field.node = index;
      field.name = concat(node.name, ".", field.name);
      fields.push_back(std::move(field));
    }
  }
  return fields;
}

std::string shape_text(const Tensor::Shape& shape) {
  std::vector<std::string> sizes;
  sizes.reserve(shape.size());
  for (const Index size : shape) {
    sizes.push_back(to_text(size));
  }
  return join(sizes, " × ");
}

}  // namespace

double stored_size(const Architecture& architecture) {
  double size = 0;
  for (const Field& field : fields_of(architecture)) {
    size += field.stored;
  }
  return size;
}

std::vector<Weights> zero_weights(const Architecture& architecture, bool with_statistics) {
  require_memory(stored_size(architecture) * sizeof(float), "This network");
  std::vector<Weights> weights(architecture.nodes().size());
  for (const Field& field : fields_of(architecture, with_statistics)) {
    (weights[field.node].*field.member).resize(field.stored);
  }
  return weights;
}

std::vector<Weights> initial_weights(const Architecture& architecture, const Random& random) {
  std::vector<Weights> weights = zero_weights(architecture, true);
  for (const Field& field : fields_of(architecture)) {
    std::vector<float>& stored = weights[field.node].*field.member;
    Random draws = random.fork(field.name);
    field.for_each(
        [&](Index at) { stored[at] = field.centre + static_cast<float>(draws.uniform(-field.spread, field.spread)); });
  }
  return weights;
}

void export_weights(const Architecture& architecture, const std::vector<Weights>& weights, const std::string& prefix,
                    Tensors& tensors) {
  for (const Field& field : fields_of(architecture)) {
    const std::vector<float>& stored = weights[field.node].*field.member;
    if (!stored.empty()) {
      std::vector<float> values;
      values.reserve(stored.size());
      field.for_each([&](Index at) { values.push_back(stored[at]); });
      tensors[prefix + field.name] = Tensor::of(std::move(values), field.shape);
    }
  }
}

std::vector<Weights> import_weights(const Architecture& architecture, const Tensors& tensors, const std::string& prefix,
                                    bool with_statistics) {
  std::vector<Weights> weights = zero_weights(architecture, with_statistics);
  for (const Field& field : fields_of(architecture, with_statistics)) {
    const Tensor& tensor = tensor_named(tensors, prefix + field.name);
    if (tensor.shape() != field.shape) {
      throw Error(ErrorCode::mismatch,
                  concat("These weights are for another network: ", in_quotes(prefix + field.name), " is ",
                         shape_text(tensor.shape()), ", where this one needs ", shape_text(field.shape), "."));
    }
    std::vector<float>& stored = weights[field.node].*field.member;
    const float* value = tensor.values<float>().data();
    field.for_each([&](Index at) { stored[at] = *value++; });
  }
  return weights;
}

}  // namespace sulcus::nn
