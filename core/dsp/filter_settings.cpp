#include "dsp/filter_settings.hpp"

#include "base/text.hpp"

namespace sulcus {

void require_below_nyquist(double frequency, const Recording& recording, const Settings& settings,
                           std::string_view name) {
  if (frequency >= recording.rate / 2) {
    throw settings.error(name, concat(recording.header.name, " is sampled at ", recording.rate,
                                      " Hz, so it only holds frequencies below ", recording.rate / 2,
                                      " Hz (the Nyquist frequency). This setting needs ", frequency, " Hz."));
  }
}

FilterEdges filter_edges(const Settings& settings, const Recording& recording) {
  const auto edge = [&](std::string_view name) -> std::optional<double> {
    if (!settings.has(name) || settings.number(name) == 0) {
      return std::nullopt;
    }
    require_below_nyquist(settings.number(name), recording, settings, name);
    return settings.number(name);
  };
  const FilterEdges edges{edge("low"), edge("high")};
  if (!edges.low && !edges.high) {
    throw settings.error("low", "A filter needs a lower edge, an upper edge or both.", ErrorCode::bad_recipe);
  }
  if (edges.low && edges.high && *edges.low >= *edges.high) {
    throw settings.error("high", "The filter's upper edge must lie above its lower edge.", ErrorCode::bad_recipe);
  }
  return edges;
}

}  // namespace sulcus
