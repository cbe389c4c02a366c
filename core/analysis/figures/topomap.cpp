#include "analysis/figures/topomap.hpp"

#include "base/text.hpp"
#include "data/montage.hpp"
#include "dsp/selection.hpp"

namespace sulcus {
namespace {

constexpr std::size_t fewest_sensors = 3;

}  // namespace

bool can_map(std::span<const Channel> channels) { return placed_rows(channels).size() >= fewest_sensors; }

Topomap make_topomap(std::span<const Channel> channels, std::span<const ScalpValues> maps, Axis colour, bool diverging,
                     const std::string& key) {
  const std::vector<Index> rows = placed_rows(channels);
  if (!can_map(channels)) {
    throw Error(
        {.code = ErrorCode::mismatch,
         .message = concat("A map needs ", fewest_sensors, " good EEG channels with a position on the head, and there ",
                           rows.size() == 1 ? "is " : "are ", rows.size(),
                           ". Positions come from the file, or from names such as C3."),
         .key = key});
  }
  Topomap topomap{.colour = std::move(colour), .diverging = diverging};
  for (const Index row : rows) {
    const auto [x, y] = project(*channels[row].position);
    topomap.sensors.push_back({channels[row].name, x, y});
  }
  for (const ScalpValues& values : maps) {
    Topomap::Map map{.name = values.name, .marked = values.marked};
    map.frames.resize(values.values.cols());
    for (Index frame = 0; frame < values.values.cols(); ++frame) {
      for (const Index row : rows) {
        map.frames[frame].push_back(values.values(row, frame));
      }
    }
    topomap.maps.push_back(std::move(map));
  }
  return topomap;
}

}  // namespace sulcus
