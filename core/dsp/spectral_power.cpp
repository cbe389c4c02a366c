#include <algorithm>

#include "dsp/extractor.hpp"
#include "dsp/power.hpp"
#include "dsp/welch.hpp"

namespace sulcus {
namespace {

Features spectral_power(const Recording& recording, const Settings& settings, const Context& context) {
  epochs_of(recording, settings.key());
  const std::vector<Band> bands = read_bands(settings);
  const std::vector<Stretch> epochs = stretches(recording);
  const Welch welch(settings.number("window"), recording.rate, epochs);
  Matrix powers(std::ssize(epochs), recording.samples.rows() * std::ssize(bands));
  context.parallel_for(powers.rows(), [&](Index epoch) {
    const Matrix by_channel =
        welch.band_powers(welch.densities(recording.samples, {&epochs[epoch], 1}, context), bands);
    std::copy_n(by_channel.data(), by_channel.size(), powers.row(epoch).data());
  });
  std::vector<std::string> names;
  std::ranges::transform(bands, std::back_inserter(names), &Band::name);
  return power_features(std::move(powers), recording.header, std::move(names), settings.flag("log"));
}

const bool registered =
    extractors().add({.name = "spectral-power",
                      .title = "Power in several bands",
                      .help = "Each channel's power in each band, from the epoch's spectrum.",
                      .method = "The features were each channel's power in the bands {bands}, by Welch's method with "
                                "windows of {window} s[, as its logarithm{log}].",
                      .parameters = {bands_parameter(),
                                     {.name = "window",
                                      .initial = "1",
                                      .unit = "s",
                                      .min = 0.05,
                                      .max = 60,
                                      .advanced = true,
                                      .help = "The length of Welch's windows."},
                                     {.name = "log",
                                      .type = ValueType::flag,
                                      .initial = "true",
                                      .help = "Takes the natural logarithm, which evens out the spread of powers."}}},
                     {.extract = spectral_power, .any_rate = true});

}  // namespace
}  // namespace sulcus
