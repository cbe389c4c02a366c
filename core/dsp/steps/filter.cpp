#include <algorithm>

#include "base/text.hpp"
#include "dsp/filter_settings.hpp"
#include "dsp/fir.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

Recording filter(const Recording& recording, const Settings& settings, const Context& context) {
  const auto [low, high] = filter_edges(settings, recording);
  const Padding padding = settings.text("padding") == "edge" ? Padding::edge : Padding::reflect;
  return apply_fir(recording, design_band_pass(low, high, recording.rate), padding, context);
}

Recording notch(const Recording& recording, const Settings& settings, const Context& context) {
  std::vector<double> frequencies = settings.numbers("frequencies");
  if (frequencies.empty()) {
    throw settings.error("frequencies", "Name a frequency to remove, such as 50 or 60 Hz.", ErrorCode::bad_recipe);
  }
  std::ranges::sort(frequencies);
  const auto reach = [](double frequency) { return (frequency / 400) + notch_transition; };
  if (std::ranges::adjacent_find(frequencies, [&](double a, double b) { return a + reach(a) > b - reach(b); }) !=
      frequencies.end()) {
    throw settings.error("frequencies", "These notches would overlap. Set them further apart.", ErrorCode::bad_recipe);
  }
  require_below_nyquist(frequencies.back() + reach(frequencies.back()), recording, settings, "frequencies");
  return apply_fir(recording, design_notches(frequencies, recording.rate), Padding::reflect, context);
}

const bool filter_registered = steps().add(
    {.name = "filter",
     .title = "FIR filter",
     .help = "Keeps a band of frequencies, without delay. With one edge only, it is a high-pass or a low-pass.",
     .method = "A zero-phase FIR filter (Hamming window, MNE's default transitions, {padding} padding) kept "
               "frequencies[ from {low} Hz][ up to {high} Hz].",
     .citation = "Widmann, Schröger and Maess (2015). Digital filter design for electrophysiological data: a practical "
                 "approach. Journal of Neuroscience Methods 250, 34–46.",
     .parameters =
         {{.name = "low", .initial = "null", .unit = "Hz", .min = 0, .help = "The lowest frequency to keep."},
          {.name = "high", .initial = "null", .unit = "Hz", .min = 0, .help = "The highest frequency to keep."},
          {.name = "padding",
           .type = ValueType::choice,
           .initial = R"("reflect")",
           .choices = {"reflect", "edge"},
           .advanced = true,
           .help = "How the signal is continued past its ends. MNE uses edge for epochs."}}},
    filter);

const bool notch_registered =
    steps().add({.name = "notch",
                 .title = "Notch filter",
                 .help = "Removes the hum of the mains: 50 Hz in most of the world, 60 Hz in the Americas.",
                 .method = "A zero-phase FIR notch filter removed {frequencies} Hz.",
                 .parameters = {{.name = "frequencies",
                                 .type = ValueType::numbers,
                                 .initial = "[50]",
                                 .unit = "Hz",
                                 .min = 1,
                                 .help = "The mains frequency, and any of its multiples that show in the spectrum."}}},
                notch);

}  // namespace
}  // namespace sulcus
