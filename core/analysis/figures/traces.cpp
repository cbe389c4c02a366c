#include <algorithm>
#include <cmath>

#include "analysis/figures/plotting.hpp"
#include "analysis/figures/signal_figure.hpp"
#include "base/text.hpp"
#include "dsp/selection.hpp"

namespace sulcus {
namespace {

constexpr Index channels_by_default = 4;
constexpr double most_values = 200'000;

class Traces : public SignalFigure {
 public:
  explicit Traces(Settings settings)
      : settings_(std::move(settings)),
        seconds_{settings_.number("start"), settings_.number("start") + settings_.number("duration")} {}

  [[nodiscard]] bool wants_more() const override { return curves_.series.empty(); }

  /// A row of times, and then one for each channel shown. A column of NaN breaks the line at a gap.
  [[nodiscard]] Tensors measure(const Recording& recording, const Context& /*context*/) const override {
    const Index rows = settings_.texts("channels").empty() ? std::min(recording.samples.rows(), channels_by_default)
                                                           : recording.samples.rows();
    if (settings_.number("duration") * recording.rate * rows > most_values) {
      throw settings_.error("duration", "That is too many samples to draw. Show less time, or fewer channels.",
                            ErrorCode::limit);
    }
    const std::vector<Stretch> parts = stretches(recording);
    const std::vector<double> starts = stretch_starts(recording);
    std::vector<double> points;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const Index first = std::max<Index>(to_samples(seconds_.from - starts[part], recording.rate), 0);
      const Index end = std::min(to_samples(seconds_.to - starts[part], recording.rate) + 1, parts[part].count);
      for (Index sample = first; sample < end; ++sample) {
        points.push_back(starts[part] + (sample / recording.rate));
        for (Index row = 0; row < rows; ++row) {
          points.push_back(recording.samples(row, parts[part].first + sample) + recording.header.channels[row].offset);
        }
      }
      points.insert(points.end(), first < end ? rows + 1 : 0, NAN);
    }
    if (points.empty()) {
      throw settings_.error(
          "start", concat(recording.header.name, " has no samples from ", seconds_.from, " to ", seconds_.to, " s."));
    }
    const Eigen::Map<const Matrix> by_time(points.data(), (std::ssize(points) / (rows + 1)) - 1, rows + 1);
    return {{"traces", to_tensor<double>(by_time.transpose())}};
  }

  void add(const Recording& recording, const Tensors& measured) override {
    const auto traces = as_matrix(measured.at("traces"));
    const Header& header = recording.header;
    curves_ = {.x = time_axis(), .y = voltage_axis(header.channels.front())};
    for (Index row = 1; row < traces.rows(); ++row) {
      curves_.series.push_back(
          {.panel = header.channels[row - 1].name, .x = to_values(traces.row(0)), .y = to_values(traces.row(row))});
    }
    for (const Event& event : header.events) {
      if (event.onset >= seconds_.from && event.onset <= seconds_.to) {
        curves_.guides.push_back(
            {.label = event.meaning.empty() ? event.label : event.meaning, .value = event.onset, .vertical = true});
      }
    }
  }

  [[nodiscard]] Results results(const Context& /*context*/) const override {
    return {.blocks = {{.id = "traces",
                        .title = "The signal",
                        .caption = "The first recording, after the steps.",
                        .content = curves_}}};
  }

 private:
  Settings settings_;
  Interval seconds_;
  Curves curves_;
};

const bool registered = add_figure<Traces>(
    {.name = "traces",
     .title = "The signal",
     .help = "A few seconds of the first recording, with its events. Without channels, it shows the first four.",
     .parameters = {{.name = "start", .initial = "0", .unit = "s", .min = 0, .help = "Where to start."},
                    {.name = "duration", .initial = "5", .unit = "s", .min = 0.01, .help = "How much to show."}}});

}  // namespace
}  // namespace sulcus
