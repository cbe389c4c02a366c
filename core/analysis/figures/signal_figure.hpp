#pragma once

#include <memory>
#include <vector>

#include "analysis/report.hpp"
#include "base/context.hpp"
#include "base/registry.hpp"
#include "base/tensor.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// One item of a recipe's "figures". It sees one recording at a time, so memory stays flat.
class SignalFigure {
 public:
  virtual ~SignalFigure() = default;
  /// The costly part, given the figure's channels, of which one or more are good. The session caches it, so it may
  /// depend only on the recording and the figure's settings.
  [[nodiscard]] virtual Tensors measure(const Recording& recording, const Context& context) const = 0;
  /// Takes in what `measure` gave. `recording` has no samples here.
  virtual void add(const Recording& recording, const Tensors& measured) = 0;
  /// What it shows where the recipe names no channels. None stands for all the EEG.
  [[nodiscard]] virtual std::vector<std::string> usual_channels(const Header& /*header*/) const { return {}; }
  /// Whether recordings may differ in rate. If not, they are resampled to the first one's.
  [[nodiscard]] virtual bool any_rate() const { return false; }
  /// False once further recordings would change nothing, as for a picture of a single segment.
  [[nodiscard]] virtual bool wants_more() const { return true; }
  /// Called once, after at least one `add`. The blocks are moved to the section `signal`. Where the recipe gives the
  /// figure an "id", it is put before their ids and the metrics' keys.
  [[nodiscard]] virtual Results results(const Context& context) const = 0;
};

using StartFigure = std::unique_ptr<SignalFigure> (*)(const Settings& settings);

inline Registry<StartFigure>& figures() {
  static Registry<StartFigure> registry("figure");
  return registry;
}

/// `own`, and those that every figure has: id, title, subjects, runs, channels, allChannels and steps.
std::vector<Parameter> figure_parameters(std::vector<Parameter> own);

/// Registers a figure that is constructed from its settings. `spec` lists only its own parameters.
template <class Figure>
bool add_figure(Spec spec) {
  spec.parameters = figure_parameters(std::move(spec.parameters));
  return figures().add(std::move(spec), [](const Settings& settings) -> std::unique_ptr<SignalFigure> {
    return std::make_unique<Figure>(settings);
  });
}

}  // namespace sulcus
