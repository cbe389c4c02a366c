#include "nn/executor.hpp"

#include "base/text.hpp"

namespace sulcus::nn {

Plan::Plan(const Architecture& architecture, Purpose purpose, Index windows, Keep keep)
    : architecture(architecture),
      windows(windows),
      layers(make_layers(architecture, purpose, windows)),
      schedule(architecture, keep) {}

Executor::Executor(Plan plan) : plan_(std::move(plan)), workspace_(plan_.architecture, plan_.layers) {
  for (const Index size : plan_.schedule.sizes) {
    buffers_.emplace_back(1.0 * size * plan_.windows);
  }
}

Activations Executor::view(int buffer, Shape shape) const {
  return {buffer == no_buffer ? nullptr : buffers_[buffer].data(), windows_, shape.length, shape.width()};
}

Pass Executor::pass_for(const Task& task, std::vector<Weights>& weights, const Random& random, const Context& context) {
  const Node& node = plan_.architecture.nodes()[task.node];
  Pass pass = workspace_.pass(task.node, weights, context);
  pass.input = view(task.values.input, node.input);
  pass.shortcut = view(task.values.shortcut, node.output);
  pass.output = view(task.values.output, node.output);
  pass.random = random.fork(task.node);
  pass.repeated = task.kind == Task::Kind::repeat;
  return pass;
}

Activations Executor::forward(std::span<const float> windows, std::vector<Weights>& weights, const Random& random,
                              const Context& context) {
  const Shape shape = plan_.architecture.input();
  const auto tasks = std::span(plan_.schedule.tasks).first(plan_.layers.size());
  windows_ = count_windows(windows, shape);
  const Activations input = view(tasks.front().values.output, shape);
  for_each_row_part(input, context, [&](Index /*index*/, Part rows) {
    for (Index row = rows.first; row < rows.end;) {
      const Index window = row / shape.length;
      const Index step = row % shape.length;
      const Index steps = std::min(rows.end - row, shape.length - step);
      store_steps(&windows[(window * shape.channels * shape.length) + step], shape.length, {shape.channels, steps},
                  input.row(window, step));
      row += steps;
    }
  });
  for (const Task& task : tasks.subspan(1)) {
    plan_.layers[task.node]->forward(pass_for(task, weights, random, context));
  }
  return view(tasks.back().values.output, plan_.architecture.output());
}

void Executor::backward(std::vector<Weights>& weights, std::vector<Weights>& gradients, const Random& random,
                        const Context& context) {
  for (const Task& task : std::span(plan_.schedule.tasks).subspan(plan_.layers.size())) {
    const Node& node = plan_.architecture.nodes()[task.node];
    const Layer& layer = *plan_.layers[task.node];
    const Pass pass = pass_for(task, weights, random, context);
    if (pass.repeated) {
      layer.forward(pass);
    } else {
      layer.backward(pass, {.output = view(task.gradients.output, node.output),
                            .input = view(task.gradients.input, node.input),
                            .shortcut = view(task.gradients.shortcut, node.output),
                            .accumulate = task.accumulate,
                            .weights = gradients[task.node]});
    }
  }
}

Index count_windows(std::span<const float> values, Shape shape) {
  const Index size = shape.channels * shape.length;
  if (std::ssize(values) % size != 0) {
    throw Error(ErrorCode::mismatch, concat("This network takes windows of ", counted(shape.channels, "channel"), " × ",
                                            counted(shape.length, "sample"), ", and ", values.size(),
                                            " values are not a whole number of those."));
  }
  return std::ssize(values) / size;
}

void store_steps(const float* samples, Index stride, Shape shape, float* steps) {
  if (shape.width() > shape.channels) {
    std::fill_n(steps, shape.length * shape.width(), 0.0F);
  }
  transpose(samples, stride, steps, shape.width(), shape.channels, shape.length);
}

}  // namespace sulcus::nn
