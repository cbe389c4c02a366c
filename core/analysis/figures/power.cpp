#include "analysis/figures/epoch_figure.hpp"
#include "base/text.hpp"
#include "dsp/time_course.hpp"

namespace sulcus {
namespace {

class PowerFigure : public EpochFigure {
 public:
  explicit PowerFigure(Settings settings) : EpochFigure(std::move(settings), Rows::panels) {}

  [[nodiscard]] Results results(const Context& /*context*/) const override {
    Axis axis = power_axis(averages().channels().front());
    axis.min = 0;
    Results results;
    Bars bars{.y = axis};
    const Index last = std::ssize(times());
    for (const Channel& channel : averages().channels()) {
      for (const std::string& group : averages().groups()) {
        const auto [mean, margin] = averages().estimate(group, channel);
        Bars::Bar bar{.group = channel.name, .series = group, .value = mean[last]};
        if (margin.size() > 0) {
          bar.low = std::max(mean[last] - margin[last], 0.0);
          bar.high = mean[last] + margin[last];
        }
        bars.bars.push_back(std::move(bar));
        results.metrics.emplace_back(concat(group, ".", channel.name, ".power"), mean[last]);
      }
    }
    const std::string means = concat("Means and 95 % intervals over ", averages().account("epoch"), ".");
    results.blocks = {{.id = "power-over-time",
                       .title = "Power over time",
                       .caption = concat("The signal's mean square over ", settings().number("smoothing"),
                                         " s around each moment. ", means),
                       .content = curves_over_time(averages(), times(), axis)},
                      {.id = "power",
                       .title = "Power by channel and class",
                       .caption = concat("The signal's mean square over the whole epoch. ", means),
                       .content = std::move(bars)}};
    return results;
  }

 private:
  /// The power over time, and as a last column that of the whole epoch.
  [[nodiscard]] Matrix values_of(const Recording& recording, Index epoch) const override {
    Matrix power(recording.samples.rows(), recording.epochs->length + 1);
    power << epoch_power(recording, epoch, settings().number("smoothing")),
        epoch_voltage(recording, epoch).cwiseAbs2().rowwise().mean();
    return power;
  }
};

const bool registered = add_figure<PowerFigure>(
    {.name = "power",
     .title = "Power over time",
     .help = "Each class's power through the epoch, and as bars. After a band-pass filter, it is that band's power.",
     .parameters = {smoothing_parameter()}});

}  // namespace
}  // namespace sulcus
