#include <algorithm>

#include "analysis/figures/plotting.hpp"
#include "analysis/figures/welch_figure.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

class BandMaps : public WelchFigure {
 public:
  explicit BandMaps(const Settings& settings) : WelchFigure(settings), bands_(read_bands(settings)) {}

  [[nodiscard]] Results results(const Context& /*context*/) const override {
    const std::vector<Channel>& channels = averages_.channels();
    const Axis colour = power_axis(channels.front());
    const bool one_group = averages_.groups().size() == 1;
    Results results;
    Table table{.columns = {{.name = "Channel"}}};
    std::ranges::transform(channels, std::back_inserter(table.rows),
                           [](const Channel& channel) { return std::vector<Table::Cell>{channel.name}; });
    std::vector<ScalpValues> maps;
    for (Index band = 0; band < std::ssize(bands_); ++band) {
      const auto& [name, range] = bands_[band];
      const std::string title = concat(name, ", ", range.from, "–", range.to, " Hz");
      for (const std::string& group : averages_.groups()) {
        const Vector powers = averages_.means(group).col(band);
        table.columns.push_back(
            {.name = one_group ? name : concat(name, ", ", group), .unit = colour.unit, .decimals = 2});
        for (Index row = 0; row < powers.size(); ++row) {
          table.rows[row].emplace_back(powers[row]);
          results.metrics.emplace_back(concat(one_group ? "" : group + ".", name, ".", channels[row].name, ".power"),
                                       powers[row]);
        }
        maps.push_back({.name = one_group ? title : group, .values = powers});
      }
      if (can_map(channels) && (!one_group || band + 1 == std::ssize(bands_))) {
        Topomap topomap = make_topomap(channels, std::exchange(maps, {}), colour, false);
        topomap.shared_scale = !one_group;
        results.blocks.push_back({.id = one_group ? "band-maps" : concat("band-map-", band + 1),
                                  .title = one_group ? "Power in each band" : "Power: " + title,
                                  .caption = method(),
                                  .content = std::move(topomap)});
      }
    }
    results.blocks.push_back(
        {.id = "band-power", .title = "Band power by channel", .caption = method(), .content = std::move(table)});
    return results;
  }

 private:
  [[nodiscard]] Matrix reduce(const Welch& welch, Matrix densities) const override {
    return welch.band_powers(densities, bands_);
  }

  void add_group(const std::string& group, const Header& header, const Matrix& values, double /*resolution*/) override {
    averages_.add({}, group, header.channels, 1, values);
  }

  std::vector<Band> bands_;
  Averages averages_;
};

const bool registered = add_figure<BandMaps>({.name = "band-maps",
                                              .title = "Band power maps",
                                              .help = "Each channel's power in each band, as maps and as a table.",
                                              .parameters = welch_parameters(bands_parameter())});

}  // namespace
}  // namespace sulcus
