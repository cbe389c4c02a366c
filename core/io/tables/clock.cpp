#include "io/tables/clock.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sulcus {
namespace {

constexpr std::array usual_rates{100.0, 125.0, 128.0, 160.0,  200.0,  220.0,  250.0, 256.0,
                                 300.0, 500.0, 512.0, 1000.0, 1024.0, 2000.0, 2048.0};
/// How far a device's crystal and a computer's clock may disagree.
constexpr double clock_drift = 0.008;

/// Of the finite values; 0 without any.
double quantile(std::vector<double> values, double share) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) {
    return 0;
  }
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * (values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

/// The mean step over each stretch of `span` steps, for up to some thousands of them.
std::vector<double> steps_of(std::span<const double> values, std::size_t span) {
  std::vector<double> steps;
  const std::size_t every = (values.size() / 20000) | 1U;
  for (std::size_t row = span; row < values.size(); row += every) {
    steps.push_back((values[row] - values[row - span]) / span);
  }
  return steps;
}

/// Packets bring samples in bursts, so nearly the largest deviation counts as jitter.
double jitter_of(std::span<const double> times, double period) {
  std::vector<double> deviations = steps_of(times, 1);
  for (double& deviation : deviations) {
    deviation = std::abs(deviation - period);
  }
  const double usual = quantile(deviations, 0.5);
  return quantile(std::move(deviations), usual > period / 2 ? 0.995 : 0.9);
}

/// Rounded times may repeat or come early, so a short step is no gap. The slack keeps one that was rounded up.
bool is_gap(double step, double period, double jitter) {
  return std::isnan(step) || step < -3 * jitter || step > (1.51 * period) + (3 * jitter);
}

double nominal(double rate, double tolerance) {
  const double usual = *std::ranges::min_element(usual_rates, {}, [&](double each) { return std::abs(each - rate); });
  if (std::abs(usual - rate) <= tolerance * rate) {
    return usual;
  }
  return std::abs(std::round(rate) - rate) <= tolerance * rate ? std::round(rate) : rate;
}

}  // namespace

std::optional<double> rate_of_times(std::span<const double> times) {
  // Single steps are right where they are even. In bursts most are near zero, and only longer stretches tell.
  const double single = quantile(steps_of(times, 1), 0.5);
  const bool is_even = single > 0 && jitter_of(times, single) < single / 2;
  const double rough =
      is_even ? single : quantile(steps_of(times, std::clamp<std::size_t>(times.size() / 4, 1, 256)), 0.5);
  if (!(rough > 0)) {
    return std::nullopt;
  }
  const double jitter = jitter_of(times, rough);
  double span = 0;
  double steps = 0;
  double pieces = 1;
  double deviation = jitter;
  for (std::size_t row = 1; row < times.size(); ++row) {
    if (const double step = times[row] - times[row - 1]; is_gap(step, rough, jitter)) {
      ++pieces;
    } else {
      ++steps;
      span += step;
      deviation = std::max(deviation, std::abs(step - rough));
    }
  }
  if (!(span > 0)) {
    return std::nullopt;
  }
  const bool is_wall_clock = !is_even || times.front() > 3600;
  const double uncertainty = 1e-7 + (2 * pieces * deviation / span) + (is_wall_clock ? clock_drift : 0);
  return nominal(steps / span, std::min(uncertainty, 0.02));
}

std::vector<Gap> gaps_in_times(std::span<const double> times, double rate, double least) {
  constexpr double day = 86400;
  const double period = 1 / rate;
  const double jitter = jitter_of(times, period);
  std::vector<Gap> gaps;
  for (Index row = 1; row < std::ssize(times); ++row) {
    // A time of day starts again at midnight.
    const double step = std::remainder(times[row] - times[row - 1], day);
    if (const double late = step - period; std::abs(late) > least && is_gap(step, period, jitter)) {
      gaps.push_back({.row = row, .lost = std::max(std::round(late * rate), 0.0)});
    }
  }
  return gaps;
}

std::vector<Gap> gaps_in_counter(std::span<const double> counters, bool wraps) {
  const double usual = wraps ? quantile(steps_of(counters, 1), 0.75) : 1;
  if (!(usual > 0)) {
    return {};
  }
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  for (const double counter : counters) {
    lowest = std::min(lowest, counter);
    highest = std::max(highest, counter);
  }
  std::vector<Gap> gaps;
  for (Index row = 1; row < std::ssize(counters); ++row) {
    const double step = counters[row] - counters[row - 1];
    const double forward = step < 0 && wraps ? step + highest - lowest + usual : step;
    if (wraps ? forward > 1.5 * usual : forward != usual) {
      gaps.push_back({.row = row, .lost = std::max(std::round(forward / usual) - 1, 0.0)});
    }
  }
  return gaps;
}

}  // namespace sulcus
