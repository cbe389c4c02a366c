#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "analysis/decode/figure.hpp"
#include "analysis/decode/scoring.hpp"
#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

/// 9 for "k9", and 250 for "250ms".
std::optional<double> number_in(const std::string& name) {
  const std::size_t start = name.find_first_of("0123456789");
  return start == std::string::npos ? std::nullopt : std::optional(std::strtod(name.c_str() + start, nullptr));
}

Curves::Series& series_of(Curves& curves, const std::string& name, const std::string& panel) {
  const auto found = std::ranges::find_if(
      curves.series, [&](const Curves::Series& series) { return series.name == name && series.panel == panel; });
  return found != curves.series.end() ? *found
                                      : curves.series.emplace_back(Curves::Series{.name = name, .panel = panel});
}

void add_point(Curves::Series& series, double x, const Estimate& estimate) {
  series.x.push_back(x);
  series.y.push_back(estimate.value);
  if (!std::isnan(estimate.deviation)) {
    series.low.push_back(estimate.value - estimate.deviation);
    series.high.push_back(estimate.value + estimate.deviation);
  }
}

std::vector<Block> sweep_curves(const Sweep& sweep, const Settings& settings) {
  const auto along = sweep.axis(settings.text("axis"));
  const auto across = settings.has("panels") ? sweep.axis(settings.text("panels")) : std::nullopt;
  const std::string measure = settings.text("measure");
  const std::string label = settings.text(settings.has("label") ? "label" : "axis");
  Curves curves{.x = {.label = label, .unit = settings.text("unit")},
                .y = {.label = title_of_measure(measure), .share = measure != "auc"}};
  for (const Outcome& outcome : sweep.outcomes) {
    const auto x = along ? number_in(outcome.names[*along]) : std::nullopt;
    std::vector<std::string> others;
    for (std::size_t axis = 0; axis < outcome.names.size(); ++axis) {
      if (axis != along && axis != across) {
        others.push_back(outcome.names[axis]);
      }
    }
    for (const Score& score : outcome.scores) {
      if (x && score.measures.contains(measure)) {
        const std::string panel(trim(concat(across ? outcome.names[*across] : "", " ", score.test)));
        add_point(series_of(curves, join(others, "."), panel), *x, score.measures.at(measure));
      }
    }
  }
  if (std::ranges::none_of(curves.series, [](const Curves::Series& series) { return series.x.size() > 1; })) {
    return {};
  }
  if (measure == "accuracy" || measure == "sensitivity") {
    curves.guides.push_back(chance_guide(sweep.score));
  }
  const bool has_bands = !curves.series.front().low.empty();
  return {{.id = concat(measure, "-by-", settings.text("axis")),
           .title = concat(curves.y.label, " against ", lower(label)),
           .caption = has_bands ? "The bands reach one standard deviation over the folds to either side."
                                : "Each point is one variant, scored on the same test trials.",
           .content = std::move(curves)}};
}

const bool registered = result_figures().add(
    {.name = "sweep",
     .title = "A measure along the sweep",
     .help = "Curves of a measure against the numbers in the names of an axis's options, such as k3, k5, k7.",
     .parameters = {{.name = "axis", .type = ValueType::text, .help = "The axis of the variants that runs along x."},
                    {.name = "measure",
                     .type = ValueType::text,
                     .initial = R"("accuracy")",
                     .help = "One of the recipe's measures."},
                    {.name = "panels",
                     .type = ValueType::text,
                     .initial = "null",
                     .help = "An axis that gets a panel for each option."},
                    {.name = "label", .type = ValueType::text, .initial = "null", .help = "What x is called."},
                    {.name = "unit", .type = ValueType::text, .initial = R"("")", .help = "The unit of x."}}},
    {.summarise = sweep_curves});

}  // namespace
}  // namespace sulcus
