#include "dsp/butterworth.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

namespace sulcus {

namespace {

using Complex = std::complex<double>;

/// The analogue frequency that the bilinear transform takes to `hertz`.
double warped(double hertz, double rate) { return std::tan(std::numbers::pi * hertz / rate); }

Complex bilinear(Complex s) { return (1.0 + s) / (1.0 - s); }

/// One of each conjugate pair of the analogue prototype. An odd order also has a pole at -1.
std::vector<Complex> prototype_pairs(int order) {
  std::vector<Complex> poles;
  poles.reserve(order / 2);
  for (int pair = 0; pair < order / 2; ++pair) {
    poles.push_back(-std::polar(1.0, std::numbers::pi * (order - 1 - (2 * pair)) / (2 * order)));
  }
  return poles;
}

/// The numerator of `zeros`, over two analogue poles that are conjugate or both real.
Biquad section(Biquad zeros, Complex first, Complex second) {
  zeros.a1 = -(bilinear(first) + bilinear(second)).real();
  zeros.a2 = (bilinear(first) * bilinear(second)).real();
  return zeros;
}

/// Scaled to pass the frequency at `z` unchanged. The sharpest sections go last, as in SciPy.
Cascade normalised(std::vector<Biquad> sections, Complex z) {
  std::ranges::stable_sort(sections, {}, &Biquad::a2);
  double gain = 1;
  for (const Biquad& part : sections) {
    gain *= std::abs((z * z) + (part.a1 * z) + part.a2) / std::abs((z * z) + (part.b1 * z) + part.b2);
  }
  return {gain, std::move(sections)};
}

/// Low-pass and high-pass filters have the same poles. All zeros lie opposite `passed`, which is 1 or -1.
Cascade one_edge(int order, double edge, double passed) {
  std::vector<Biquad> sections;
  for (const Complex pole : prototype_pairs(order)) {
    sections.push_back(section({.b1 = 2 * passed, .b2 = 1}, edge * pole, edge * std::conj(pole)));
  }
  if (order % 2 == 1) {
    sections.push_back({.b1 = passed, .a1 = -bilinear(-edge).real()});
  }
  return normalised(std::move(sections), passed);
}

/// Band-pass and band-stop filters have the same poles too: each of the prototype's splits in two.
std::vector<Biquad> two_edges(int order, double low, double high, const Biquad& zeros) {
  const auto split = [&](Complex pole) {
    const Complex middle = pole * (high - low) / 2.0;
    const Complex reach = std::sqrt((middle * middle) - (low * high));
    return std::pair(middle + reach, middle - reach);
  };
  std::vector<Biquad> sections;
  for (const Complex pole : prototype_pairs(order)) {
    const auto [first, second] = split(pole);
    sections.push_back(section(zeros, first, std::conj(first)));
    sections.push_back(section(zeros, second, std::conj(second)));
  }
  if (order % 2 == 1) {
    const auto [first, second] = split(-1);
    sections.push_back(section(zeros, first, second));
  }
  return sections;
}

Complex band_centre(double low, double high) { return bilinear({0, std::sqrt(low * high)}); }

}  // namespace

Cascade butterworth_low_pass(int order, double edge, double rate) { return one_edge(order, warped(edge, rate), 1); }

Cascade butterworth_high_pass(int order, double edge, double rate) { return one_edge(order, warped(edge, rate), -1); }

Cascade butterworth_band_pass(int order, double low, double high, double rate) {
  const double from = warped(low, rate);
  const double to = warped(high, rate);
  return normalised(two_edges(order, from, to, {.b1 = 0, .b2 = -1}), band_centre(from, to));
}

Cascade butterworth_band_stop(int order, double low, double high, double rate) {
  const double from = warped(low, rate);
  const double to = warped(high, rate);
  return normalised(two_edges(order, from, to, {.b1 = -2 * band_centre(from, to).real(), .b2 = 1}), 1);
}

}  // namespace sulcus
