#include "dsp/step_reach.hpp"

#include <algorithm>
#include <set>

#include "dsp/filter_settings.hpp"
#include "dsp/fir.hpp"

namespace sulcus {
namespace {

/// A Butterworth filter's slowest pole has faded to 1e-4 within its order over its narrowest feature.
double ringing_of(const Settings& step, const FilterEdges& edges, double rate) {
  const double low = edges.low.value_or(0);
  const double high = edges.high.value_or(rate / 2);
  return step.integer("order") /
         std::min({edges.low.value_or(high), (high - low) / 2, (rate / 2) - edges.high.value_or(0)});
}

std::optional<double> reach_of_step(const Settings& step, double rate) {
  static const std::set<std::string> instant{"bipolar",   "channels",          "crop",  "laplacian", "marks",
                                             "reference", "remove-components", "repair"};
  const std::string type = step.type();
  const Recording description{.header = {.name = "The recording"}, .rate = rate};
  if (type == "filter") {
    const auto [low, high] = filter_edges(step, description);
    return design_band_pass(low, high, rate).size() / rate / 2;
  }
  if (type == "iir") {
    return ringing_of(step, filter_edges(step, description), rate);
  }
  if (type == "notch") {
    return 2 / notch_transition;
  }
  if (type == "resample") {
    return 12 / std::min(rate, step.number("rate"));
  }
  return instant.contains(type) ? std::optional(0.0) : std::nullopt;
}

}  // namespace

std::optional<double> reach_of(std::span<const Settings> steps, double rate) {
  double total = 0;
  for (const Settings& step : steps) {
    const std::optional<double> reach = reach_of_step(step, rate);
    if (!reach) {
      return std::nullopt;
    }
    total += *reach;
    rate = step.type() == "resample" ? step.number("rate") : rate;
  }
  return total;
}

}  // namespace sulcus
