#include <algorithm>

#include "analysis/detect/linear_detector.hpp"
#include "base/text.hpp"
#include "dsp/window_summary.hpp"
#include "ml/shared_ridge.hpp"

namespace sulcus::detect {
namespace {

/// Allows for the rounding of a product that is meant to be whole.
constexpr double nearly = 1e-6;

/// The distinct whole numbers that `convert` makes of a setting's values, in order, with those in `edges`.
template <class Convert>
std::vector<Index> edges_of(const Settings& model, const std::string& name, std::vector<Index> edges,
                            const Convert& convert) {
  for (const double value : model.numbers(name)) {
    edges.push_back(static_cast<Index>(convert(value)));
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  if (edges.size() < 2) {
    throw model.error(name, concat("At this sampling rate, ", in_quotes(name), " leaves nothing to measure."));
  }
  return edges;
}

SummaryDesign design_of(const Settings& model, double rate) {
  const auto samples = [&](double seconds) { return std::floor((seconds * rate) + nearly); };
  const double block = static_cast<double>(edges_of(model, "powers", {0}, samples)[1]);
  const auto cosine = [&](double hertz) {
    return std::clamp(std::ceil((2 * block * hertz / rate) - nearly), 1.0, block);
  };
  return {.wave_ages = edges_of(model, "waves", {0}, samples),
          .level = model.has("levelPenalty"),
          .block = static_cast<Index>(block),
          .power_ages = edges_of(model, "powers", {0}, [&](double seconds) { return samples(seconds) / block; }),
          .bands = edges_of(model, "bands", {}, cosine)};
}

std::unique_ptr<RowStream> summary(const Settings& model, const Layout& layout, Index stride) {
  return window_summary(design_of(model, layout.rate), layout.channel_count(), stride);
}

std::vector<SharedRidge::View> views_of(const Settings& model, const Layout& layout) {
  constexpr std::array penalties{"wavePenalty", "powerPenalty", "levelPenalty"};
  std::vector<SharedRidge::View> views;
  for (const Index width : design_of(model, layout.rate).widths(layout.channel_count())) {
    views.push_back({.width = width, .penalty = model.number(penalties.at(views.size()))});
  }
  return views;
}

class RidgeLearner : public LinearLearner {
 public:
  explicit RidgeLearner(const Task& task)
      : LinearLearner(task, summary, true),
        ridge_(views_of(task.recipe().child("model"), task.layout()), task.layout().target_count()) {}

 private:
  void fit(const Matrix& rows, std::span<const Pattern> truth, LinearReadout& /*readout*/) override {
    ridge_.add_subject(rows, truth, task().context());
  }

  void finish(std::vector<LinearReadout>& readouts) override {
    LinearReadout average = readouts.front();
    for (std::size_t index = 1; index < readouts.size(); ++index) {
      const auto count = static_cast<double>(index + 1);
      average.mean += (readouts[index].mean - average.mean) / count;
      average.deviation += (readouts[index].deviation - average.deviation) / count;
    }
    readouts.push_back(std::move(average));
    std::vector<Matrix> weights = ridge_.weights(task().recipe().child("model").number("ownShare"), task().context());
    for (std::size_t index = 0; index < readouts.size(); ++index) {
      readouts[index].weights = std::move(weights[index]);
    }
  }

  SharedRidge ridge_;
};

Parameter ages(std::string name, std::string initial, std::string help) {
  return {.name = std::move(name),
          .type = ValueType::numbers,
          .initial = std::move(initial),
          .unit = "s",
          .min = 0,
          .max = 60,
          .help = std::move(help)};
}

Parameter penalty(std::string name, std::string initial, std::string help) {
  return {.name = std::move(name),
          .initial = std::move(initial),
          .min = 1e-6,
          .max = 1e6,
          .advanced = true,
          .help = std::move(help)};
}

const bool registered = detectors().add(
    {.name = "waves-and-power",
     .title = "Waves and power",
     .help = "Ridge regression on a window's slow waves and band powers, from the subject's data and everyone's.",
     .method = "Of each window, the model took each channel's mean voltage in spans that ended {waves} s back, and its "
               "log power between {bands} Hz in spans that ended {powers} s back. Ridge regressions on each kind of "
               "feature were added up, with a weight of {ownShare} on the subject's own fit and the rest on a fit to "
               "all subjects.",
     .parameters = {ages("waves", "[0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.8, 1.2, 2]",
                         "How far back each span reaches whose mean voltage is taken."),
                    ages("powers", "[0.25, 0.75, 2]",
                         "How far back each span reaches whose power is taken, in multiples of the first."),
                    {.name = "bands",
                     .type = ValueType::numbers,
                     .initial = "[2, 4, 8, 14, 30, 72]",
                     .unit = "Hz",
                     .min = 0,
                     .help = "The edges of the bands."},
                    penalty("wavePenalty", "3", "The ridge penalty of the waves."),
                    penalty("powerPenalty", "3", "The ridge penalty of the powers."),
                    penalty("levelPenalty", "null", "Where set, the window's own mean is used too, with this penalty."),
                    {.name = "ownShare",
                     .initial = "0.5",
                     .min = 0,
                     .max = 1,
                     .help = "How much the subject's own fit counts, beside that to all subjects."},
                    stride_parameter("8")}},
    {.window = [](const Settings& model, const Layout& layout) { return design_of(model, layout.rate).window(); },
     .learn = [](const Task& task, const Random& /*random*/, const Tensors& /*state*/) -> std::unique_ptr<Learner> {
       return std::make_unique<RidgeLearner>(task);
     },
     .stream = [](const Tensors& tensors, const Settings& model, const Layout& layout,
                  const Use& use) { return linear_stream(summary(model, layout, use.stride), tensors, layout, use); }});

}  // namespace
}  // namespace sulcus::detect
