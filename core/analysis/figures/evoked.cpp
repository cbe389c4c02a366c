#include "analysis/figures/epoch_figure.hpp"
#include "base/text.hpp"
#include "dsp/time_course.hpp"

namespace sulcus {
namespace {

class Evoked : public EpochFigure {
 public:
  explicit Evoked(Settings settings) : EpochFigure(std::move(settings), Rows::panels) {}

  /// The mean of all channels would be no picture: under an average reference it is zero.
  [[nodiscard]] std::vector<std::string> usual_channels(const Header& header) const override {
    return landmark_channels(header);
  }

  [[nodiscard]] Results results(const Context& /*context*/) const override {
    return {
        .blocks = {{.id = "evoked",
                    .title = "Evoked response",
                    .caption = concat("Means and 95 % intervals over ", averages().account("epoch"),
                                      ", at each moment by itself."),
                    .content = curves_over_time(averages(), times(), voltage_axis(averages().channels().front()))}}};
  }

 private:
  [[nodiscard]] Matrix values_of(const Recording& recording, Index epoch) const override {
    return epoch_voltage(recording, epoch);
  }
};

class Butterfly : public EpochFigure {
 public:
  explicit Butterfly(Settings settings) : EpochFigure(std::move(settings), Rows::channels) {}

  [[nodiscard]] Results results(const Context& /*context*/) const override {
    const std::vector<Channel>& channels = averages().channels();
    Curves curves{.x = time_axis(), .y = voltage_axis(channels.front())};
    std::vector<ScalpValues> maps;
    for (const std::string& group : averages().groups()) {
      const Matrix& means = maps.emplace_back(ScalpValues{.name = group, .values = averages().means(group)}).values;
      for (Index row = 0; row < means.rows(); ++row) {
        curves.series.push_back({.name = group, .panel = group, .x = times(), .y = to_values(means.row(row))});
      }
    }
    const std::string account = averages().account("epoch");
    Results results{.blocks = {{.id = "butterfly",
                                .title = "Evoked response at every channel",
                                .caption = concat("A line for each of ", counted(channels.size(), "channel"),
                                                  ". Means over ", account, "."),
                                .content = curves}}};
    if (can_map(channels)) {
      const Index shown = nearest_time(times(), settings().number("time"));
      results.blocks.push_back({.id = "evoked-maps",
                                .title = "Evoked response over the scalp",
                                .caption = concat("Means over ", account, "."),
                                .content = maps_over_time(channels, maps, times(), shown, curves.y, settings().key())});
    }
    return results;
  }

 private:
  [[nodiscard]] Matrix values_of(const Recording& recording, Index epoch) const override {
    return epoch_voltage(recording, epoch);
  }
};

const bool evoked_registered =
    add_figure<Evoked>({.name = "evoked",
                        .title = "Evoked response",
                        .help = "Each class's mean signal around its events, with intervals. Of many channels it shows "
                                "Fz, Cz and Pz, unless you choose."});

const bool butterfly_registered =
    add_figure<Butterfly>({.name = "butterfly",
                           .title = "Butterfly plot and maps",
                           .help = "Each class's mean signal at every channel, overlaid and as maps over time.",
                           .parameters = {time_parameter()}});

}  // namespace
}  // namespace sulcus
