#include "analysis/detect/linear_detector.hpp"
#include "base/text.hpp"
#include "dsp/butterworth.hpp"
#include "dsp/causal_bank.hpp"

namespace sulcus::detect {
namespace {

std::unique_ptr<RowStream> bank(const Settings& model, const Layout& layout, Index stride) {
  BankDesign design{.hop = stride};
  for (const double edge : model.numbers("edges")) {
    if (edge >= layout.rate / 2) {
      throw model.error("edges", concat("A filter at ", edge, " Hz needs a sampling rate above ", 2 * edge,
                                        " Hz, and the recordings have ", layout.rate, " Hz."));
    }
    design.waves.push_back(butterworth_low_pass(model.integer("order"), edge, layout.rate));
  }
  if (design.waves.empty()) {
    throw model.error("edges", "The filter bank needs at least one filter.", ErrorCode::bad_recipe);
  }
  return causal_bank(design, layout.channel_count());
}

class BankLearner : public LinearLearner {
 public:
  explicit BankLearner(const Task& task) : LinearLearner(task, bank, task.split().by() != SplitBy::subjects) {}

 private:
  void fit(const Matrix& rows, std::span<const Pattern> truth, LinearReadout& readout) override {
    readout.weights = logistic_weights(rows, truth, task().layout().target_count(),
                                       task().recipe().child("model").number("C"), task().context());
  }
};

const bool registered = detectors().add(
    {.name = "low-pass-bank",
     .title = "Low-pass bank",
     .help = "Logistic regression on the newest output of several low-pass filters.",
     .method = "Each channel went through causal Butterworth low-pass filters of order {order} at {edges} Hz. Their "
               "standardised outputs fed a logistic regression (C = {C}), fitted for each subject unless the test was "
               "on new ones.",
     .parameters =
         {{.name = "edges",
           .type = ValueType::numbers,
           .initial = "[0.5, 1, 2, 3, 4, 5, 7, 9, 15, 30]",
           .unit = "Hz",
           .min = 0.01,
           .help = "Where the filters cut off."},
          {.name = "order",
           .type = ValueType::integer,
           .initial = "5",
           .min = 1,
           .max = 12,
           .advanced = true,
           .help = "Higher orders cut more sharply, and answer later."},
          {.name = "C", .initial = "0.01", .min = 1e-9, .max = 1e9, .help = "Smaller values keep the weights smaller."},
          stride_parameter("4")}},
    {.window = [](const Settings& /*model*/, const Layout& /*layout*/) -> Index { return 1; },
     .learn = [](const Task& task, const Random& /*random*/, const Tensors& /*state*/) -> std::unique_ptr<Learner> {
       return std::make_unique<BankLearner>(task);
     },
     .stream = [](const Tensors& tensors, const Settings& model, const Layout& layout,
                  const Use& use) { return linear_stream(bank(model, layout, use.stride), tensors, layout, use); }});

}  // namespace
}  // namespace sulcus::detect
