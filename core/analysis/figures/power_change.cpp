#include "analysis/figures/power_change.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/figures/averages.hpp"
#include "analysis/figures/plotting.hpp"
#include "base/text.hpp"
#include "dsp/filter_settings.hpp"
#include "dsp/selection.hpp"
#include "dsp/time_course.hpp"

namespace sulcus {
namespace {

constexpr Index most_times = 120;
constexpr double most_frequencies = 500;

std::vector<MorletWavelet> read_wavelets(const Recording& recording, const Settings& settings) {
  const Interval range = settings.interval("frequencies");
  require_below_nyquist(range.to, recording, settings, "frequencies");
  const double spacing = settings.number("spacing");
  const double count = std::floor(((range.to - range.from) / spacing) + 1e-9) + 1;
  if (count > most_frequencies) {
    throw settings.error("spacing", concat("That makes ", count, " frequencies; the most is ", most_frequencies, "."),
                         ErrorCode::limit);
  }
  std::vector<MorletWavelet> wavelets;
  for (int index = 0; index < count; ++index) {
    const double frequency = range.from + (index * spacing);
    wavelets.push_back({frequency, settings.has("cycles") ? settings.number("cycles") : std::max(frequency / 2, 2.0)});
  }
  return wavelets;
}

}  // namespace

std::vector<Parameter> morlet_parameters(std::string frequencies) {
  return {{.name = "frequencies",
           .type = ValueType::interval,
           .initial = std::move(frequencies),
           .unit = "Hz",
           .min = 0.1,
           .help = "The lowest and the highest frequency."},
          {.name = "baseline",
           .type = ValueType::interval,
           .initial = "[-1, 0]",
           .unit = "s",
           .help = "The time of rest that power is compared with."},
          {.name = "spacing",
           .initial = "1",
           .unit = "Hz",
           .min = 0.01,
           .advanced = true,
           .help = "The step from one frequency to the next."},
          {.name = "cycles",
           .initial = "null",
           .min = 1,
           .max = 100,
           .advanced = true,
           .help = "Each wavelet's cycles. Without it, half its frequency, and two at least."}};
}

PowerChange::PowerChange(const Recording& recording, const Settings& settings)
    : wavelets_(read_wavelets(recording, settings)),
      transform_(wavelets_, recording.rate, epochs_of(recording, settings.key()).length) {
  // Two deviations from an end, a wavelet loses a quarter of a per cent of its energy.
  const Index margin = to_samples(2 * wavelets_.front().spread(), recording.rate);
  sound_ = {margin, recording.epochs->length - (2 * margin)};
  const Stretch asked = samples_in_window(recording, settings, "baseline");
  const Index first = std::max(asked.first, margin);
  baseline_ = {first, std::min(asked.first + asked.count, margin + sound_.count) - first};
  if (baseline_.count < 1) {
    throw settings.error(
        "baseline",
        concat("These wavelets distort the first and last ", fixed(margin / recording.rate, 2),
               " s of each epoch, which leaves no baseline. Cut epochs that start earlier, such as at -1 s."));
  }
  const std::vector<double> all = epoch_times(*recording.epochs, recording.rate);
  times_ = to_values(coarsened(Eigen::Map<const Matrix>(&all[sound_.first], 1, sound_.count), most_times).row(0));
}

std::vector<double> PowerChange::frequencies() const {
  std::vector<double> frequencies;
  std::ranges::transform(wavelets_, std::back_inserter(frequencies), &MorletWavelet::frequency);
  return frequencies;
}

std::vector<Matrix> PowerChange::of_channel(const Recording& recording, Index row) const {
  const Epochs& epochs = *recording.epochs;
  std::vector<Matrix> changes;
  Vector rest = Vector::Zero(std::ssize(wavelets_));
  for (std::vector<Index>& firsts : epochs_by_class(epochs)) {
    std::ranges::for_each(firsts, [&](Index& epoch) { epoch *= epochs.length; });
    const Matrix power = transform_.mean_power(row_span(recording.samples, row), firsts);
    rest += power.middleCols(baseline_.first, baseline_.count).rowwise().mean() * std::ssize(firsts) /
            std::ssize(epochs.items);
    changes.push_back(coarsened(power.middleCols(sound_.first, sound_.count), most_times));
  }
  for (Matrix& change : changes) {
    change = ((change.array().colwise() / rest.array()) - 1) * 100;
  }
  return changes;
}

}  // namespace sulcus
