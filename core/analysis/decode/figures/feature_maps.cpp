#include <algorithm>

#include "analysis/decode/figure.hpp"
#include "analysis/figures/topomap.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

/// The places of the classes that the settings name, or else of the first few.
Indices classes_shown(const FeatureTable& table, const Settings& settings) {
  constexpr std::size_t most_by_default = 6;
  Indices shown;
  for (const std::string& name : settings.texts("classes")) {
    const auto found = std::ranges::find(table.classes, name);
    if (found == table.classes.end()) {
      throw settings.error("classes", concat(in_quotes(name), " is none of ", listed(table.classes), "."));
    }
    shown.push_back(static_cast<int>(found - table.classes.begin()));
  }
  return shown.empty() ? indices_below(std::min(table.classes.size(), most_by_default)) : shown;
}

std::vector<Block> feature_maps(const Specimen& specimen, const Settings& settings) {
  const FeatureTable& table = specimen.table;
  const Columns& columns = table.features.columns;
  const std::vector<Channel> channels = table.channels_named(columns.channels);
  const Index parts = std::ssize(columns.parts);
  if (parts == 0 || !can_map(channels)) {
    return {};
  }
  const bool are_people = table.classes == table.subjects;
  const std::vector<Indices> members = places_of_each(table.labels);
  std::vector<std::vector<ScalpValues>> maps(parts);
  for (const int label : classes_shown(table, settings)) {
    if (label < std::ssize(members) && !members[label].empty()) {
      const Matrix mean = table.features_at(members[label]).values.colwise().mean();
      const Eigen::Map<const Matrix> by_channel(mean.data(), std::ssize(channels), parts);
      for (Index part = 0; part < parts; ++part) {
        maps[part].push_back(
            {.name = (are_people ? "Subject " : "") + table.classes[label], .values = by_channel.col(part)});
      }
    }
  }
  const Axis colour{.label = settings.text("label"), .unit = columns.unit, .share = settings.flag("share")};
  std::vector<Block> blocks;
  blocks.reserve(parts);
  for (Index part = 0; part < parts; ++part) {
    blocks.push_back(
        {.id = "feature-map-" + lower(columns.parts[part]),
         .section = Section::signal,
         .title = concat(colour.label, " in ", columns.parts[part], are_people ? ", by person" : ", by class"),
         .caption = concat("The mean over all trials, on one scale",
                           maps[part].size() < table.classes.size()
                               ? concat(", for ", maps[part].size(), " of the ", table.classes.size(), ".")
                               : "."),
         .content = make_topomap(channels, maps[part], colour, false)});
  }
  return blocks;
}

const bool registered = result_figures().add(
    {.name = "feature-maps",
     .title = "Features on the scalp",
     .help = "For each band, a topomap of each class's mean feature.",
     .parameters =
         {{.name = "classes",
           .type = ValueType::texts,
           .initial = "null",
           .help = "The classes or people to map, if not the first six."},
          {.name = "label", .type = ValueType::text, .initial = R"("Mean")", .help = "What a feature is called."},
          {.name = "share", .type = ValueType::flag, .initial = "false", .help = "Shows it as per cent."}}},
    {.inspect = feature_maps});

}  // namespace
}  // namespace sulcus
