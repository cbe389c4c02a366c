#include "dsp/extractor.hpp"
#include "dsp/power.hpp"

namespace sulcus {
namespace {

Features band_power(const Recording& recording, const Settings& settings, const Context& context) {
  epochs_of(recording, settings.key());
  return power_features(mean_squares(recording, context), recording.header, {"power"}, settings.flag("log"));
}

const bool registered =
    extractors().add({.name = "band-power",
                      .title = "Band power",
                      .help = "Each channel's mean square: after a band-pass filter, the power in that band.",
                      .method = "The features were each channel's mean square[, as its logarithm{log}].",
                      .parameters = {{.name = "log",
                                      .type = ValueType::flag,
                                      .initial = "false",
                                      .help = "Takes the natural logarithm, which evens out the spread of powers."}}},
                     {.extract = band_power, .any_rate = true});

}  // namespace
}  // namespace sulcus
