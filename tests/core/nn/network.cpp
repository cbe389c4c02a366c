#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <limits>

#include "nn/predictor.hpp"
#include "nn/stream.hpp"
#include "nn/trainer.hpp"

using namespace sulcus;
using namespace sulcus::nn;
using Catch::Matchers::ContainsSubstring;

namespace {

constexpr Shape window{.channels = 3, .length = 22};
constexpr Index outputs = 2;
constexpr Index batch = 5;

const char* const resnet = R"({"type": "resnet", "widths": [3, 9], "dropout": 0.2, "average": 2})";
const char* const causal = R"({"type": "sequential", "layers": [
    {"type": "residual", "width": 4, "padding": "causal", "stride": 2, "kernel": 4},
    {"type": "convolution", "width": 5, "padding": "causal", "dilation": 2}, "relu", "last-step"]})";
const char* const pooled = R"({"type": "sequential", "layers": [
    "batch-norm", {"type": "convolution", "width": 4, "kernel": 5}, {"type": "max-pool", "size": 3, "stride": 1, "padding": "centred"},
    "square", {"type": "average-pool", "size": 4, "stride": 3}, "log"]})";

Architecture designed(const char* network, Shape input = window) {
  return design_network(Settings::parse(network, networks()), input, outputs);
}

std::vector<float> noise(Index count, std::uint64_t seed) {
  Random random(seed);
  std::vector<float> values(count);
  std::ranges::generate(values, [&] { return static_cast<float>(random.uniform()); });
  return values;
}

double take_step(Trainer& trainer, const Context& context) {
  const Index steps = trainer.network().architecture().output().length;
  return trainer.step(noise(batch * window.channels * window.length, trainer.steps_done()),
                      noise(batch * steps * outputs, 99), context);
}

Tensors trained(const char* network, int steps, const TrainingOptions& options, int threads = 1,
                const Tensors& saved = {}) {
  Trainer trainer(Network(designed(network), Random(1)), options, Random(2));
  if (!saved.empty()) {
    trainer.load(saved);
  }
  const Context context(threads);
  while (trainer.steps_done() < steps) {
    take_step(trainer, context);
  }
  return trainer.save();
}

bool same_bits(const Tensors& a, const Tensors& b) {
  return std::ranges::equal(a, b, [](const auto& one, const auto& other) {
    return one.first == other.first && std::ranges::equal(one.second.bytes(), other.second.bytes());
  });
}

Signals signal(Index samples) {
  return Signals::Map(noise(window.channels * samples, 7).data(), window.channels, samples);
}

}  // namespace

TEST_CASE("Threads, recomputing and resuming leave the bits of a run as they are") {
  const char* network = GENERATE(resnet, causal, pooled);
  const TrainingOptions options{.batch = batch, .l2 = 0.01, .warm_up = 2};
  TrainingOptions lean = options;
  lean.memory_budget = 0;
  const Tensors expected = trained(network, 3, options);
  CHECK_FALSE(same_bits(trained(network, 2, options), expected));
  CHECK(same_bits(trained(network, 3, options, 3), expected));
  CHECK(same_bits(trained(network, 3, lean), expected));
  CHECK(same_bits(trained(network, 3, options, 1, trained(network, 1, options)), expected));
}

TEST_CASE("The gradient is the slope of the loss") {
  const char* network = GENERATE(resnet, causal, pooled);
  const Context context;
  Network start(designed(network), Random(1));
  const Tensors after = trained(network, 1, {.batch = batch});
  const std::string name = start.architecture().nodes()[network == resnet ? 2 : 1].name + ".weight";
  // After one step, Adam's first moment is a tenth of the gradient.
  const double gradient = 10.0 * after.at("optimizer.exp_avg." + name).values<float>()[1];

  const auto loss_at = [&](float change) {
    Tensors tensors = start.save();
    const auto stored = tensors[name].values<float>();
    std::vector<float> values(stored.begin(), stored.end());
    values[1] += change;
    tensors[name] = Tensor::of(values, tensors[name].shape());
    Trainer trainer(Network(start.architecture(), tensors), {.batch = batch}, Random(2));
    return take_step(trainer, context);
  };
  const double slope = (loss_at(1e-3F) - loss_at(-1e-3F)) / 2e-3;
  CHECK(std::abs(gradient) > 5e-4);
  CHECK(std::abs(slope - gradient) < 1e-4 + (0.02 * std::abs(gradient)));
}

TEST_CASE("A stream equals whole windows, however the signal is cut") {
  const char* network = GENERATE(resnet, causal, pooled);
  const Index hop = GENERATE(1, 4, 25);
  const Context context;
  const Network model(designed(network), trained(network, 1, {.batch = batch}));
  const Signals samples = signal(50);

  Stream stream(model, hop);
  const RowMajor<float> at_once = stream.push(samples, context);
  REQUIRE(at_once.rows() == 1 + ((samples.cols() - window.length) / hop));
  Predictor predictor(model);
  for (Index row = 0; row < at_once.rows(); ++row) {
    const Signals whole = samples.middleCols(row * hop, window.length);
    const RowMajor<float> expected = predictor.logits({whole.data(), static_cast<std::size_t>(whole.size())}, context);
    CHECK((at_once.row(row) - expected.bottomRows(1)).cwiseAbs().maxCoeff() < 1e-5);
  }

  stream.reset();
  Index done = 0;
  for (Index first = 0; first < samples.cols(); first += 5) {
    const RowMajor<float> piece = stream.push(samples.middleCols(first, 5), context);
    CHECK((piece.array() == at_once.middleRows(done, piece.rows()).array()).all());
    done += piece.rows();
  }
  CHECK(done == at_once.rows());
}

TEST_CASE("Later samples never change an earlier output") {
  const Context context;
  const Network model(designed(resnet), Random(3));
  Signals samples = signal(32);
  const RowMajor<float> before = Stream(model).push(samples, context);
  samples.rightCols(4).setConstant(1e6F);
  const RowMajor<float> after = Stream(model).push(samples, context);
  CHECK((before.topRows(7).array() == after.topRows(7).array()).all());
  CHECK((before.row(7).array() != after.row(7).array()).all());
}

TEST_CASE("A loss that is not a number stops training and leaves no trace") {
  Trainer trainer(Network(designed(resnet), Random(1)), {.batch = 1}, Random(2));
  const Tensors before = trainer.save();
  std::vector<float> windows = noise(window.channels * window.length, 1);
  windows[5] = std::numeric_limits<float>::quiet_NaN();
  CHECK_THROWS_WITH(trainer.step(windows, noise(outputs, 1), Context()), ContainsSubstring("not a number at step 1"));
  CHECK(same_bits(trainer.save(), before));
}

TEST_CASE("What does not fit is refused with the reason") {
  CHECK_THROWS_WITH(designed(pooled, {3, 2}), ContainsSubstring("layer 5 gets 2 steps and needs 4"));
  CHECK_THROWS_WITH(Network(designed(resnet, {4, 22}), Network(designed(resnet), Random(1)).save()),
                    ContainsSubstring("is 3 × 3 × 3, where this one needs 3 × 4 × 3"));
  CHECK_THROWS_WITH(Trainer(Network(designed(resnet), Random(1)), {.batch = 100'000'000}, Random(1)),
                    ContainsSubstring("GB of memory"));
  CHECK_THROWS_WITH(Stream(Network(designed(resnet), Random(1))).push(Signals::Zero(2, 1), Context()),
                    ContainsSubstring("takes 3 channels, and got 2"));
}

#ifdef __SANITIZE_ADDRESS__
// NOLINTNEXTLINE: the sanitizer's name for it.
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                                         void (*)(const volatile void*));

TEST_CASE("A step allocates nothing") {
  static thread_local int allocations = 0;
  __sanitizer_install_malloc_and_free_hooks([](const volatile void*, std::size_t) { ++allocations; },
                                            [](const volatile void*) {});
  const Context context;
  const std::vector<float> windows = noise(batch * window.channels * window.length, 1);
  const std::vector<float> targets = noise(batch * outputs, 2);
  Trainer trainer(Network(designed(resnet), Random(1)), {.batch = batch}, Random(2));
  REQUIRE(allocations > 0);
  allocations = 0;
  trainer.step(windows, targets, context);
  const int in_step = allocations;
  CHECK(in_step == 0);
}
#endif
