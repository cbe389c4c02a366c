#include "nn/trainer.hpp"

#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "nn/adam.hpp"
#include "nn/executor.hpp"

namespace sulcus::nn {

namespace {

double bytes_to_train(const Plan& plan) {
  // The weights, their gradient, and Adam's two moments.
  constexpr double copies = 4;
  return plan.bytes() + (copies * sizeof(float) * stored_size(plan.architecture));
}

Plan training_plan(const Architecture& architecture, const TrainingOptions& options) {
  Plan plan(architecture, Purpose::training, options.batch, Keep::everything);
  if (bytes_to_train(plan) > options.memory_budget) {
    plan.schedule = Schedule(architecture, Keep::block_outputs);
  }
  return plan;
}

/// `step` counts from 1.
double learning_rate(const TrainingOptions& options, double step) {
  double rate = options.learning_rate;
  if (step < options.warm_up) {
    rate *= step / options.warm_up;
  }
  if (options.decay_steps > 0) {
    rate *= (1 + std::cos(std::numbers::pi * std::min((step - 1) / options.decay_steps, 1.0))) / 2;
  }
  return rate;
}

}  // namespace

double training_memory(const Architecture& architecture, const TrainingOptions& options) {
  return bytes_to_train(training_plan(architecture, options));
}

struct Trainer::State {
  State(Network initial, const TrainingOptions& options, const Random& random)
      : network(std::move(initial)),
        options(options),
        random(random),
        executor(training_plan(network.architecture(), options)),
        gradients(zero_weights(network.architecture(), false)),
        adam(network.architecture(), options.l2, options.l2_hidden_only) {
    const Shape output = network.architecture().output();
    logits.reserve(options.batch * output.length * output.channels);
  }

  Network network;
  TrainingOptions options;
  Random random;
  Executor executor;
  std::vector<Weights> gradients;
  Adam adam;
  std::vector<float> logits;
};

Trainer::Trainer(Network network, const TrainingOptions& options, const Random& random) {
  require_memory(training_memory(network.architecture(), options), "Training this network");
  state_ = std::make_unique<State>(std::move(network), options, random);
}

Trainer::~Trainer() = default;

double Trainer::step(std::span<const float> windows, std::span<const float> targets, const Context& context) {
  auto& [network, options, random, executor, gradients, adam, logits] = *state_;
  const Index count = count_windows(windows, network.architecture().input());
  const Shape output = network.architecture().output();
  if (count < 1 || count > options.batch || std::ssize(targets) != count * output.length * output.channels) {
    throw Error(ErrorCode::mismatch, concat("A step takes 1 to ", options.batch, " windows with ",
                                            counted(output.length * output.channels, "target"), " each, and got ",
                                            counted(count, "window"), " and ", counted(targets.size(), "target"), "."));
  }
  const Index step = adam.steps_done() + 1;
  const Random draws = random.fork(step);

  executor.prepare(network.weights(), context);
  auto rows = as_rows(executor.forward(windows, network.weights(), draws, context), output.channels);
  logits.resize(targets.size());
  RowMajor<float>::Map(logits.data(), rows.rows(), rows.cols()) = rows;
  const double loss = loss_and_gradient(options.loss, rows, targets);
  if (!std::isfinite(loss)) {
    throw Error(ErrorCode::numeric,
                concat("Training diverged: the loss is not a number at step ", step,
                       ". Lower the learning rate, and check the data for missing or huge values."));
  }
  executor.backward(network.weights(), gradients, draws, context);
  adam.step(network.weights(), gradients, learning_rate(options, step), context);
  return loss;
}

std::span<const float> Trainer::logits() const { return state_->logits; }

Index Trainer::steps_done() const { return state_->adam.steps_done(); }

const Network& Trainer::network() const { return state_->network; }

Tensors Trainer::save() const {
  Tensors tensors = network().save();
  state_->adam.save(network().architecture(), tensors);
  return tensors;
}

void Trainer::load(const Tensors& tensors) {
  Network loaded(network().architecture(), tensors);
  state_->adam.load(loaded.architecture(), tensors);
  state_->network = std::move(loaded);
}

}  // namespace sulcus::nn
