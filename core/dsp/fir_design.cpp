#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/text.hpp"
#include "dsp/fir.hpp"

namespace sulcus {
namespace {

/// A Hamming window's transition is this many times the rate, over its length.
constexpr double hamming_width = 3.3;
constexpr double most_taps = 1 << 20;

struct Transition {
  double from = 0;
  double to = 0;
  /// Whether the gain goes from 0 to 1 as the frequency rises.
  bool rising = false;
};

Index odd_length(double length) {
  if (length > most_taps) {
    throw Error(ErrorCode::limit, concat("A filter this sharp needs more than ", static_cast<int>(most_taps),
                                         " taps. Lower the rate first, or use a Butterworth filter."));
  }
  return static_cast<Index>(length) | 1;
}

Taps hamming(Index length) {
  Taps window(length);
  for (Index tap = 0; tap < length; ++tap) {
    window[tap] = 0.54 - (0.46 * std::cos(2 * std::numbers::pi * tap / (length - 1)));
  }
  return window;
}

/// Sums a low-pass for each transition, each only as long as that transition needs.
Taps combine(std::span<const Transition> transitions, bool passes_nyquist, double rate) {
  Taps taps{passes_nyquist ? 1.0 : 0.0};
  for (const Transition& transition : transitions) {
    const double nyquist = rate / 2;
    const Index length =
        odd_length(std::nearbyint(hamming_width / ((transition.to / nyquist - transition.from / nyquist) / 2)));
    const Index growth = std::max<Index>(length - std::ssize(taps), 0) / 2;
    taps.insert(taps.begin(), growth, 0);
    taps.insert(taps.end(), growth, 0);
    const Taps low_pass = windowed_sinc((transition.from + transition.to) / 2 / rate, hamming(length));
    const Index first = (std::ssize(taps) - length) / 2;
    for (Index tap = 0; tap < length; ++tap) {
      taps[first + tap] += transition.rising ? -low_pass[tap] : low_pass[tap];
    }
  }
  return taps;
}

double transition_width(double edge, double room) { return std::min(std::max(edge / 4, 2.0), room); }

}  // namespace

Taps windowed_sinc(double cutoff, Taps window) {
  const Index middle = std::ssize(window) / 2;
  for (Index tap = 0; tap < std::ssize(window); ++tap) {
    const double phase = 2 * std::numbers::pi * cutoff * (tap - middle);
    window[tap] *= tap == middle ? 1 : std::sin(phase) / phase;
  }
  const double gain = std::accumulate(window.begin(), window.end(), 0.0);
  for (double& tap : window) {
    tap /= gain;
  }
  return window;
}

Taps design_band_pass(std::optional<double> low, std::optional<double> high, double rate) {
  std::vector<Transition> transitions;
  if (low) {
    transitions.push_back({*low - transition_width(*low, *low), *low, true});
  }
  if (high) {
    transitions.push_back({*high, *high + transition_width(*high, (rate / 2) - *high), false});
  }
  return combine(transitions, !high, rate);
}

Taps design_notches(std::span<const double> frequencies, double rate) {
  std::vector<Transition> transitions;
  for (const double frequency : frequencies) {
    const double half_width = frequency / 400;
    transitions.push_back({frequency - half_width - notch_transition, frequency - half_width, false});
    transitions.push_back({frequency + half_width, frequency + half_width + notch_transition, true});
  }
  return combine(transitions, true, rate);
}

}  // namespace sulcus
