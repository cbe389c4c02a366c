#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/decode/figure.hpp"
#include "analysis/decode/learner.hpp"
#include "analysis/figures/topomap.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

constexpr Index most_maps = 12;

/// The band and the window of each covariance matrix in a row, where a row has several.
std::vector<std::string> slot_names(const Settings& features) {
  const auto spans = [&](const char* key, const char* unit) {
    std::vector<std::string> names;
    for (const Interval& span : features.json().contains(key) ? features.intervals(key) : std::vector<Interval>{}) {
      names.push_back(concat(span.from, "–", span.to, unit));
    }
    return names.size() > 1 ? names : std::vector<std::string>{""};
  };
  std::vector<std::string> names;
  for (const std::string& band : spans("bands", " Hz, ")) {
    for (const std::string& window : spans("windows", " s, ")) {
      names.push_back(band + window);
    }
  }
  return names;
}

/// The first few patterns of every slot.
Topomap maps_of(const Matrix& patterns, std::span<const std::string> slots, std::span<const Channel> channels) {
  const Index each = std::max<Index>(1, patterns.rows() / std::ssize(slots));
  const Index shown = std::max<Index>(1, most_maps / std::ssize(slots));
  std::vector<ScalpValues> maps;
  for (Index row = 0; row < patterns.rows(); ++row) {
    if (row % each < shown) {
      const std::string name = concat(slots.size() > 1 ? slots[row / each] + "no. " : "Pattern ", (row % each) + 1);
      maps.push_back({.name = patterns.rows() > 1 ? name : "", .values = patterns.row(row).transpose()});
    }
  }
  Topomap topomap = make_topomap(channels, maps, {.label = "Weight"}, patterns.minCoeff() < 0);
  topomap.shared_scale = false;
  return topomap;
}

std::vector<Block> patterns(const Specimen& specimen, const Settings& /*settings*/) {
  const auto& [variant, table, plan, data] = specimen;
  const auto weighs_channels = [](const Settings& one) { return one.type() == "csp" || one.type() == "best-channels"; };
  if (std::ranges::none_of(variant.settings.children("transforms"), weighs_channels)) {
    return {};
  }
  const Fit& fit = plan.fits.front();
  const std::string whose = fit.subject >= 0 ? concat(" of subject ", table.subjects[fit.subject]) : "";
  const Learner learner(variant);
  TrainingSet training = training_set(table, plan, fit);
  std::vector<Block> blocks;
  for (const Settings& settings : learner.choose(table, plan, fit, data.context()).design.transforms) {
    const auto fitted = transforms()[settings].fit(training, settings, data.context());
    const Matrix shown = fitted->patterns();
    const std::vector<Channel> channels = table.channels_named(training.features().columns.channels);
    if (shown.rows() > 0 && shown.cols() == std::ssize(channels) && can_map(channels)) {
      blocks.push_back(
          {.id = concat("patterns-", join(variant.names, "-"), variant.names.empty() ? "" : "-", settings.type()),
           .title = transforms().spec(settings.type()).title + " on the scalp" +
                    (variant.names.empty() ? "" : ": " + join(variant.names, ".")),
           .caption = concat("As learned from the training trials of the first fold", whose,
                             ". A decoder of movement should rest on the motor strip; weight above the "
                             "eyes or at the rim points to gaze or muscle."),
           .content = maps_of(shown, slot_names(variant.settings.child("features")), channels)});
    }
    training = training.with(fitted->apply(training.features(), data.context()));
  }
  return blocks;
}

const bool registered =
    result_figures().add({.name = "patterns",
                          .title = "Spatial patterns",
                          .help = "Topomaps of what a variant's transforms learned.",
                          .parameters = {{.name = "of",
                                          .type = ValueType::texts,
                                          .initial = "null",
                                          .help = "All the names of a variant, if it is not the featured one."}}},
                         {.inspect = patterns});

}  // namespace
}  // namespace sulcus
