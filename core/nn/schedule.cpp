#include "nn/schedule.hpp"

#include <functional>
#include <numeric>
#include <utility>

#include "nn/layer.hpp"

namespace sulcus::nn {

namespace {

/// Lists the tasks as if each result had a buffer of its own.
class Planner {
 public:
  explicit Planner(const std::vector<Node>& nodes)
      : nodes_(nodes), values_(nodes.size(), no_buffer), gradients_(nodes.size(), no_buffer) {}

  void forward() {
    for (int node = 0; node < std::ssize(nodes_); ++node) {
      value(node, Task::Kind::forward);
    }
  }

  void backward(Keep keep) {
    for (int node = 0; node < std::ssize(nodes_); ++node) {
      if (keep == Keep::block_outputs && nodes_[node].inner) {
        values_[node] = no_buffer;
      }
    }
    gradients_.back() = values_.back();
    for (int node = static_cast<int>(nodes_.size()) - 1; has_gradient(node); --node) {
      add_backward(node);
    }
  }

  std::vector<Task> tasks;
  std::vector<Index> sizes;

 private:
  int fresh(Shape shape) {
    sizes.push_back(shape.length * shape.width());
    return static_cast<int>(sizes.size()) - 1;
  }

  /// Where the node's output is, after computing it if need be.
  int value(int index, Task::Kind kind) {
    if (index < 0) {
      return no_buffer;
    }
    if (values_[index] == no_buffer) {
      const Node& node = nodes_[index];
      tasks.push_back({kind, index, {value(node.source, kind), value(node.shortcut, kind), fresh(node.output)}});
      values_[index] = tasks.back().values.output;
    }
    return values_[index];
  }

  /// Only what comes after the first weights needs a gradient.
  [[nodiscard]] bool has_gradient(int node) const {
    return std::any_of(nodes_.begin(), nodes_.begin() + node + 1, std::mem_fn(&Node::learns));
  }

  int gradient(int node) {
    if (gradients_[node] == no_buffer && has_gradient(node)) {
      gradients_[node] = fresh(nodes_[node].output);
    }
    return gradients_[node];
  }

  void add_backward(int index) {
    const Node& node = nodes_[index];
    Task task{.kind = Task::Kind::backward, .node = index, .accumulate = gradients_[node.source] != no_buffer};
    task.gradients = {.input = gradient(node.source), .output = gradients_[index]};
    if (reads_input(node)) {
      task.values.input = value(node.source, Task::Kind::repeat);
    }
    if (node.shortcut >= 0) {
      task.values.output = values_[index];
      task.gradients.shortcut = gradient(node.shortcut);
    }
    tasks.push_back(task);
  }

  const std::vector<Node>& nodes_;
  std::vector<int> values_;
  std::vector<int> gradients_;
};

/// Hands out the free buffer that is nearest in size, and of equals the one freed last, which is most likely in cache.
class BufferPool {
 public:
  int take(Index size) {
    if (free_.empty()) {
      sizes.push_back(size);
      return static_cast<int>(sizes.size()) - 1;
    }
    const auto waste = [&](int buffer) { return std::abs(sizes[buffer] - size); };
    const int buffer = *std::ranges::min_element(free_.rbegin(), free_.rend(), {}, waste);
    std::erase(free_, buffer);
    sizes[buffer] = std::max(sizes[buffer], size);
    return buffer;
  }

  void give_back(const std::vector<int>& buffers) { free_.insert(free_.end(), buffers.rbegin(), buffers.rend()); }

  std::vector<Index> sizes;

 private:
  std::vector<int> free_;
};

/// The task's buffers that are in use.
std::vector<int*> buffers_of(Task& task) {
  std::vector<int*> buffers{&task.gradients.output, &task.values.input,    &task.values.shortcut,
                            &task.values.output,    &task.gradients.input, &task.gradients.shortcut};
  std::erase_if(buffers, [](const int* buffer) { return *buffer == no_buffer; });
  return buffers;
}

}  // namespace

Schedule::Schedule(const Architecture& architecture, Keep keep) {
  const std::vector<Node>& nodes = architecture.nodes();
  Planner planner(nodes);
  planner.forward();
  if (keep != Keep::nothing) {
    planner.backward(keep);
  }
  tasks = std::move(planner.tasks);

  std::vector<const Task*> last_use(planner.sizes.size());
  for (Task& task : tasks) {
    for (const int* result : buffers_of(task)) {
      last_use[*result] = &task;
    }
  }
  BufferPool pool;
  std::vector<int> homes(planner.sizes.size(), no_buffer);
  for (Task& task : tasks) {
    std::vector<int> spent;
    for (int* result : buffers_of(task)) {
      if (homes[*result] != no_buffer && last_use[*result] == &task) {
        spent.push_back(homes[*result]);
      }
    }
    // A pointwise layer may write over what it reads.
    if (nodes[task.node].is_pointwise()) {
      pool.give_back(std::exchange(spent, {}));
    }
    for (int* result : buffers_of(task)) {
      if (homes[*result] == no_buffer) {
        homes[*result] = pool.take(planner.sizes[*result]);
      }
      *result = homes[*result];
    }
    pool.give_back(spent);
  }
  sizes = std::move(pool.sizes);
}

double Schedule::floats() const { return std::accumulate(sizes.begin(), sizes.end(), 0.0); }

}  // namespace sulcus::nn
