#include "sim/waveforms.hpp"

#include <cmath>
#include <numbers>
#include <span>

#include "dsp/butterworth.hpp"

namespace sulcus {
namespace {

Signals coloured_noise(Index rows, Index samples, const Cascade& colour, const Random& random) {
  Signals noise = white_noise(rows, samples, random);
  BiquadFilter(colour, rows).process(noise, noise);
  for (auto row : noise.rowwise()) {
    row *= std::sqrt(static_cast<float>(samples)) / row.norm();
  }
  return noise;
}

}  // namespace

// Uniform values are quick to draw, and every filter makes them Gaussian.
Signals white_noise(Index rows, Index samples, Random random) {
  Signals noise(rows, samples);
  for (float& value : std::span(noise.data(), noise.size())) {
    value = static_cast<float>(random.uniform(-std::numbers::sqrt3, std::numbers::sqrt3));
  }
  return noise;
}

// A ladder of poles and zeros: the power falls as 1/f² from each pole to its zero, and is level from there to the next.
Signals pink_noise(Index rows, Index samples, double rate, double exponent, const Random& random) {
  constexpr double lowest = 0.5;
  constexpr double rung = 4;
  const auto root = [&](double hertz) { return -std::exp(-2 * std::numbers::pi * hertz / rate); };
  Cascade ladder;
  for (int step = 0; lowest * std::pow(rung, step) < rate / 2; ++step) {
    const double pole = lowest * std::pow(rung, step);
    ladder.sections.push_back({.b1 = root(pole * std::pow(rung, exponent / 2)), .a1 = root(pole)});
  }
  return coloured_noise(rows, samples, ladder, random);
}

Signals rhythm(Index samples, double rate, double frequency, double bandwidth, const Random& random) {
  return coloured_noise(
      1, samples, butterworth_band_pass(2, frequency - (bandwidth / 2), frequency + (bandwidth / 2), rate), random);
}

}  // namespace sulcus
