#include "nn/predictor.hpp"

#include "nn/executor.hpp"

namespace sulcus::nn {

namespace {

Executor executor_for(const Architecture& architecture, Purpose purpose, Index windows) {
  Plan plan(architecture, purpose, windows);
  require_memory(plan.bytes(), "Running this network");
  return Executor(std::move(plan));
}

/// Enough to keep the threads busy, and few enough for their activations to stay in cache.
Index windows_at_a_time(const Architecture& architecture) {
  constexpr double floats_in_cache = 1 << 19;
  return static_cast<Index>(std::clamp(floats_in_cache / Schedule(architecture, Keep::nothing).floats(), 1.0, 256.0));
}

}  // namespace

struct Predictor::State {
  Network network;
  Executor executor;
};

Predictor::Predictor(Network network) {
  Executor executor =
      executor_for(network.architecture(), Purpose::inference, windows_at_a_time(network.architecture()));
  executor.prepare(network.weights(), Context());
  state_ = std::make_unique<State>(State{std::move(network), std::move(executor)});
}

Predictor::~Predictor() = default;

RowMajor<float> Predictor::logits(std::span<const float> windows, const Context& context) {
  auto& [network, executor] = *state_;
  const Shape input = network.architecture().input();
  const Shape output = network.architecture().output();
  const Index count = count_windows(windows, input);
  const Index window_size = input.channels * input.length;
  RowMajor<float> result(count * output.length, output.channels);
  for (Index first = 0; first < count; first += executor.capacity()) {
    const auto group = windows.subspan(first * window_size, std::min(executor.capacity(), count - first) * window_size);
    const Activations logits = executor.forward(group, network.weights(), Random(0), context);
    result.middleRows(first * output.length, logits.rows()) = as_rows(logits, output.channels);
  }
  return result;
}

void calibrate(Network& network, std::span<const float> windows, const Context& context) {
  const Architecture& architecture = network.architecture();
  Executor executor = executor_for(architecture, Purpose::calibration, count_windows(windows, architecture.input()));
  executor.prepare(network.weights(), context);
  executor.forward(windows, network.weights(), Random(0), context);
}

}  // namespace sulcus::nn
