#include "base/text.hpp"
#include "dsp/mixing.hpp"
#include "dsp/selection.hpp"
#include "dsp/spherical_spline.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

constexpr std::string_view perrin =
    "Perrin, Pernier, Bertrand and Echallier (1989). Spherical splines for scalp potential and current density "
    "mapping. "
    "Electroencephalography and Clinical Neurophysiology 72, 184–187.";
constexpr std::size_t fewest_sources = 4;

std::vector<Position> positions_of(const Header& header, std::span<const Index> rows, const Settings& settings) {
  std::vector<Position> positions;
  std::vector<std::string> unplaced;
  for (const Index row : rows) {
    if (const Channel& channel = header.channels[row]; channel.position) {
      positions.push_back(*channel.position);
    } else {
      unplaced.push_back(channel.name);
    }
  }
  if (!unplaced.empty()) {
    throw file_error(header.name,
                     concat("has no position on the head for ", listed(unplaced),
                            ", which this step needs. Leave such channels out under Channels."),
                     ErrorCode::mismatch, settings.key());
  }
  return positions;
}

std::vector<Index> source_rows(const Header& header, const Settings& settings) {
  std::vector<Index> rows = placed_rows(header.channels);
  if (rows.size() < fewest_sources) {
    throw file_error(header.name,
                     concat("has ", counted(rows.size(), "good EEG channel"),
                            " with a position on the head, and this step needs ", fewest_sources, " or more."),
                     ErrorCode::mismatch, settings.key());
  }
  return rows;
}

Recording repair(const Recording& recording, const Settings& settings, const Context& context) {
  const Header& header = recording.header;
  std::vector<Index> targets = pick_channels(header, {}, settings.key());
  std::erase_if(targets, [&](Index row) { return !header.channels[row].bad; });
  if (targets.empty()) {
    return recording;
  }
  const std::vector<Position> places = positions_of(header, targets, settings);
  const std::vector<Index> sources = source_rows(header, settings);
  const SphericalSpline spline(positions_of(header, sources, settings));
  Recording result = mix_channels(recording, spline.potential(places), sources, targets, context);
  std::vector<Channel>& channels = result.header.channels;
  std::vector<std::string> names;
  for (const Index row : targets) {
    channels[row].bad = false;
    names.push_back(channels[row].name);
  }
  result.header.warnings.push_back(concat("Repaired ", listed(names, 12), " from the other channels."));
  return result;
}

Recording take_laplacian(const Recording& recording, const Settings& settings, const Context& context) {
  const std::vector<Index> targets = pick_channels(recording.header, {}, settings.key());
  const std::vector<Position> places = positions_of(recording.header, targets, settings);
  const std::vector<Index> sources = source_rows(recording.header, settings);
  const SphericalSpline spline(positions_of(recording.header, sources, settings));
  const double radius = settings.number("headRadius");
  Recording result =
      mix_channels(recording, spline.source_density(places) / (radius * radius), sources, targets, context);
  for (const Index row : targets) {
    result.header.channels[row].unit = "µV/cm²";
  }
  return result;
}

const bool repair_registered =
    steps().add({.name = "repair",
                 .title = "Repair bad channels",
                 .help = "Replaces each EEG channel that is marked bad by what the good ones say of its place.",
                 .method = "Bad channels were interpolated with spherical splines.",
                 .citation = std::string(perrin)},
                repair);

const bool laplacian_registered = steps().add(
    {.name = "laplacian",
     .title = "Surface Laplacian",
     .help = "Sharpens the map: it keeps what is local to each electrode, and no longer depends on the reference.",
     .method =
         "The surface Laplacian was taken with spherical splines (stiffness 4, λ = 1e-5, radius {headRadius} cm).",
     .citation = std::string(perrin),
     .parameters = {{.name = "headRadius",
                     .initial = "9.5",
                     .unit = "cm",
                     .min = 1,
                     .max = 30,
                     .advanced = true,
                     .help = "It only scales the result."}}},
    take_laplacian);

}  // namespace
}  // namespace sulcus
