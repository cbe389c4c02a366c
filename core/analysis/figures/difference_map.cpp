#include <algorithm>
#include <cmath>

#include "analysis/figures/epoch_figure.hpp"
#include "base/text.hpp"
#include "dsp/time_course.hpp"

namespace sulcus {
namespace {

class DifferenceMap : public EpochFigure {
 public:
  explicit DifferenceMap(Settings settings) : EpochFigure(std::move(settings), Rows::channels) {}

  [[nodiscard]] Results results(const Context& /*context*/) const override {
    const std::vector<std::string>& classes = averages().groups();
    require_two_classes(classes, settings().key());
    const std::string name = concat(classes[1], " minus ", classes[0]);
    const Matrix difference = averages().means(classes[1]) - averages().means(classes[0]);
    const Matrix voltage = difference.leftCols(std::ssize(times()));
    const Matrix power = difference.rightCols(std::ssize(times()));
    const Channel& first = averages().channels().front();
    const Index shown = nearest_time(times(), settings().number("time"));
    const std::string marks = concat(" Marked: the ", settings().integer("marks"), " highest and lowest electrodes at ",
                                     times()[shown], " s.");

    Results results;
    Table table{.columns = {{.name = "Rank", .decimals = 0},
                            {.name = "Electrode"},
                            {.name = "Voltage difference", .unit = first.unit, .decimals = 3},
                            {.name = "Power difference", .unit = power_axis(first).unit, .decimals = 1}}};
    for (const Index row : ranking(voltage.col(shown))) {
      const std::string& electrode = averages().channels()[row].name;
      table.rows.push_back({table.rows.size() + 1.0, electrode, voltage(row, shown), power(row, shown)});
      results.metrics.emplace_back("voltage." + electrode, voltage(row, shown));
    }
    results.blocks = {{.id = "voltage-map",
                       .title = "Voltage, " + name,
                       .caption = concat("The difference between the classes' mean signals at one instant. This is not "
                                         "power: in a rhythm, its sign flips with each half cycle.",
                                         marks),
                       .content = map_of(name, voltage, shown, voltage_axis(first))},
                      {.id = "power-map",
                       .title = "Power, " + name,
                       .caption = concat("The difference between the classes' mean squares, over ",
                                         settings().number("smoothing"), " s around each moment.", marks),
                       .content = map_of(name, power, shown, power_axis(first))},
                      {.id = "ranking",
                       .title = concat("Electrodes by voltage at ", times()[shown], " s, ", name),
                       .caption = concat("Means over ", averages().account("epoch"), "."),
                       .content = std::move(table)}};
    return results;
  }

 private:
  [[nodiscard]] Matrix values_of(const Recording& recording, Index epoch) const override {
    return epoch_voltage_and_power(recording, epoch, settings().number("smoothing"));
  }

  /// The rows that have a value, the highest first.
  static std::vector<Index> ranking(const Vector& values) {
    std::vector<Index> rows;
    for (Index row = 0; row < values.size(); ++row) {
      if (std::isfinite(values[row])) {
        rows.push_back(row);
      }
    }
    std::ranges::stable_sort(rows, std::greater(), [&](Index row) { return values[row]; });
    return rows;
  }

  [[nodiscard]] Topomap map_of(const std::string& name, const Matrix& values, Index shown, Axis colour) const {
    const std::vector<Index> ranked = ranking(values.col(shown));
    ScalpValues map{.name = name, .values = values};
    for (Index rank = 0; rank < std::ssize(ranked); ++rank) {
      if (std::min(rank, std::ssize(ranked) - 1 - rank) < settings().integer("marks")) {
        map.marked.push_back(averages().channels()[ranked[rank]].name);
      }
    }
    return maps_over_time(averages().channels(), {map}, times(), shown, std::move(colour), settings().key());
  }
};

const bool registered =
    add_figure<DifferenceMap>({.name = "difference-map",
                               .title = "Difference maps",
                               .help = "The second class minus the first, over the scalp and over time: in voltage and "
                                       "in power, with the electrodes ranked.",
                               .parameters = {time_parameter(),
                                              {.name = "marks",
                                               .type = ValueType::integer,
                                               .initial = "2",
                                               .min = 0,
                                               .help = "How many electrodes to mark at each end of the ranking."},
                                              smoothing_parameter()}});

}  // namespace
}  // namespace sulcus
