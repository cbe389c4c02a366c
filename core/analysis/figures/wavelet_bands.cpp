#include <algorithm>
#include <cmath>

#include "analysis/figures/plotting.hpp"
#include "analysis/figures/signal_figure.hpp"
#include "base/text.hpp"
#include "dsp/wavelets/transform.hpp"

namespace sulcus {
namespace {

class WaveletBands : public SignalFigure {
 public:
  explicit WaveletBands(const Settings& settings) : settings_(settings), level_(settings.integer("level")) {}

  /// The first segment of the first good channel about its mean, and then its bands.
  [[nodiscard]] Tensors measure(const Recording& recording, const Context& /*context*/) const override {
    const Epochs& epochs = epochs_of(recording, settings_.key());
    if (epochs.items.empty()) {
      return {};
    }
    Matrix segment = recording.samples.block(first_good(recording), 0, 1, epochs.length).cast<double>();
    segment.array() -= segment.mean();
    Matrix rows = segment.replicate(level_ + 2, 1);
    const std::vector<Matrix> bands = wavelet_bands(segment, wavelet_of(settings_), level_);
    for (int band = 0; band <= level_; ++band) {
      rows.row(band + 1) = bands[band];
    }
    return {{"rows", to_tensor(std::move(rows))}};
  }

  void add(const Recording& recording, const Tensors& measured) override {
    if (measured.empty()) {
      return;
    }
    const Channel& channel = recording.header.channels[first_good(recording)];
    const Matrix rows = as_matrix(measured.at("rows"));
    const std::vector<double> times =
        to_values(Vector::LinSpaced(rows.cols(), 0, static_cast<double>(rows.cols() - 1) / recording.rate));
    Curves curves{.x = time_axis(), .y = voltage_axis(channel)};
    for (int row = 0; row < rows.rows(); ++row) {
      curves.series.push_back({.panel = row == 0 ? "The segment" : band_title(row - 1, recording.rate),
                               .x = times,
                               .y = to_values(rows.row(row).transpose())});
    }
    results_.blocks.push_back({.id = "wavelet-bands",
                               .title = "One segment, taken apart into its bands",
                               .caption = concat(channel.name, " in the first segment of ", recording.header.name,
                                                 ", about its mean, by the ", settings_.text("wavelet"),
                                                 " wavelet. The bands add up to the segment, and their edges overlap."),
                               .content = std::move(curves)});
  }

  [[nodiscard]] bool wants_more() const override { return results_.blocks.empty(); }
  [[nodiscard]] Results results(const Context& /*context*/) const override { return results_; }

 private:
  static Index first_good(const Recording& recording) {
    return std::ranges::find(recording.header.channels, false, &Channel::bad) - recording.header.channels.begin();
  }

  [[nodiscard]] std::string band_title(int band, double rate) const {
    const double top = std::ldexp(rate, -(band == 0 ? level_ + 1 : band));
    return concat(band_names(level_)[band], ", ", band == 0 ? 0 : top / 2, "–", top, " Hz");
  }

  Settings settings_;
  int level_;
  Results results_;
};

const bool registered = add_figure<WaveletBands>({.name = "wavelet-bands",
                                                  .title = "Wavelet bands",
                                                  .help = "One segment of one channel, and each of its wavelet bands.",
                                                  .parameters = {wavelet_parameter(), level_parameter()}});

}  // namespace
}  // namespace sulcus
