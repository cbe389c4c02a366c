#include <cmath>

#include "analysis/figures/plotting.hpp"
#include "analysis/figures/welch_figure.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

class Spectrum : public WelchFigure {
 public:
  using WelchFigure::WelchFigure;

  [[nodiscard]] Results results(const Context& /*context*/) const override {
    const std::string unit = power_axis(averages_.channels().front()).unit + "/Hz";
    Curves curves{.x = {.label = "Frequency", .unit = "Hz"},
                  .y = {.label = "Spectral density", .unit = unit, .logarithmic = true}};
    const Interval range = settings().interval("frequencies");
    for (const Channel& channel : averages_.channels()) {
      for (const std::string& group : averages_.groups()) {
        const Vector density = averages_.mean(group, channel);
        const bool one_group = averages_.groups().size() == 1;
        Curves::Series series{.name = one_group ? channel.name : group, .panel = one_group ? "" : channel.name};
        for (Index index = 0; index < density.size(); ++index) {
          if (const double frequency = index * resolution_; frequency >= range.from && frequency <= range.to) {
            series.x.push_back(frequency);
            series.y.push_back(density[index] > 0 ? density[index] : NAN);
          }
        }
        if (series.x.empty()) {
          throw settings().error("frequencies",
                                 concat("The spectra end at ", (density.size() - 1) * resolution_, " Hz, in steps of ",
                                        resolution_, " Hz, so none of their frequencies lies in this range."));
        }
        curves.series.push_back(std::move(series));
      }
    }
    return {.blocks = {{.id = "spectrum", .title = "Spectrum", .caption = method(), .content = std::move(curves)}}};
  }

 private:
  [[nodiscard]] Matrix reduce(const Welch& /*welch*/, Matrix densities) const override { return densities; }

  void add_group(const std::string& group, const Header& header, const Matrix& values, double resolution) override {
    if (averages_.groups().empty()) {
      resolution_ = resolution;
    }
    // A short recording or an odd rate has frequencies of its own, so those nearest to the first recording's are taken.
    const double step = resolution_ / resolution;
    const Matrix aligned =
        Matrix::NullaryExpr(values.rows(), static_cast<Index>((values.cols() - 1) / step) + 1,
                            [&](Index row, Index column) { return values(row, std::lround(column * step)); });
    averages_.add({}, group, panel_channels(header), 1, panel_rows(header, aligned));
  }

  double resolution_ = 0;
  Averages averages_;
};

const bool registered = add_figure<Spectrum>({.name = "spectrum",
                                              .title = "Spectrum",
                                              .help = "How the power is spread over frequencies, by Welch's method.",
                                              .parameters = welch_parameters({.name = "frequencies",
                                                                              .type = ValueType::interval,
                                                                              .initial = "[0.5, 80]",
                                                                              .unit = "Hz",
                                                                              .min = 0,
                                                                              .help = "The frequencies to show."})});

}  // namespace
}  // namespace sulcus
