#include "analysis/detect/network_plan.hpp"

#include <algorithm>

#include "analysis/pace.hpp"
#include "dsp/butterworth.hpp"
#include "dsp/causal_bank.hpp"

namespace sulcus::detect {
namespace {

std::unique_ptr<RowStream> front_end_of(const Settings& model, const Layout& layout) {
  if (model.type() != "band-network") {
    return nullptr;
  }
  BankDesign design{.hop = std::max<Index>(1, static_cast<Index>(layout.rate / model.number("frameRate")))};
  const double frame_rate = layout.rate / static_cast<double>(design.hop);
  design.waves = {butterworth_low_pass(3, 0.35 * frame_rate, layout.rate)};
  for (const Interval& band : model.intervals("bands")) {
    const double high = std::min(band.to, 0.45 * layout.rate);
    if (band.from < high) {
      design.envelopes.push_back(butterworth_band_pass(2, band.from, high, layout.rate));
    }
  }
  return running_standardised(causal_bank(design, layout.channel_count()), model.number("memory") * frame_rate);
}

nn::TrainingOptions options_of(const Settings& model) {
  return {.batch = model.integer("batch"),
          .learning_rate = model.number("learningRate"),
          .l2 = model.number("l2"),
          .warm_up = model.integer("warmUp"),
          .decay_steps = model.flag("decay") ? model.integer("steps") : 0};
}

}  // namespace

NetworkPlan::NetworkPlan(const Settings& model, const Layout& layout)
    : front_end(front_end_of(model, layout)),
      hop(front_end ? front_end->timing().hop : 1),
      architecture(nn::design_network(
          model.child("network"),
          {.channels = front_end ? front_end->width() : layout.channel_count(), .length = model.integer("window")},
          layout.target_count())),
      options(options_of(model)) {
  if (architecture.output().length != 1) {
    throw model.error("network",
                      R"(A detector gives one answer for a window, so its layers need "flatten" or "last-step".)",
                      ErrorCode::bad_recipe);
  }
}

Timing NetworkPlan::timing(Index stride) const {
  return {.first = (architecture.input().length - 1) * hop, .hop = std::max<Index>(stride / hop, 1) * hop};
}

Signals NetworkPlan::frames(const SignalView& samples, const Context& context) const {
  return front_end ? Signals(front_end->push(samples, context).transpose().cast<float>()) : Signals(samples);
}

void NetworkPlan::reset() const {
  if (front_end) {
    front_end->reset();
  }
}

Estimate estimate_training(const Settings& model, const Layout& layout, const Context& context) {
  constexpr double trial_flops = 1e10;
  const NetworkPlan plan(model, layout);
  const auto batch = static_cast<double>(plan.options.batch);
  nn::TrainingOptions small = plan.options;
  small.batch = static_cast<Index>(std::min(batch, std::ceil(trial_flops / plan.architecture.flops())));
  small.learning_rate = 0;

  Random random(0);
  nn::Trainer trainer(nn::Network(plan.architecture, random), small, random);
  const nn::Shape input = plan.architecture.input();
  std::vector<float> windows(small.batch * input.channels * input.length);
  std::ranges::generate(windows, [&] { return static_cast<float>(random.uniform(-1, 1)); });
  const std::vector<float> targets(small.batch * layout.target_count());

  // The first steps also pay for compiling and for fresh memory, so the quickest counts.
  double quickest = std::numeric_limits<double>::infinity();
  for (int trial = 0; trial < 6 && (trial < 2 || quickest < 0.05); ++trial) {
    const Stopwatch watch;
    trainer.step(windows, targets, context);
    quickest = std::min(quickest, watch.seconds());
  }
  return {.parameters = static_cast<double>(plan.architecture.parameter_count()),
          .bytes = nn::training_memory(plan.architecture, plan.options),
          .seconds = quickest * batch / static_cast<double>(small.batch) * model.number("steps")};
}

}  // namespace sulcus::detect
