#include "ml/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace sulcus {
namespace {

template <class Term>
double finite_average(std::span<const double> values, int fewer, const Term& term) {
  double sum = 0;
  int count = 0;
  for (const double value : values) {
    if (std::isfinite(value)) {
      sum += term(value);
      ++count;
    }
  }
  return count > fewer ? sum / (count - fewer) : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

double mean_of(std::span<const double> values) {
  return finite_average(values, 0, [](double value) { return value; });
}

double deviation_of(std::span<const double> values) {
  const double mean = mean_of(values);
  return std::sqrt(finite_average(values, 1, [&](double value) { return (value - mean) * (value - mean); }));
}

double binomial_tail(int successes, int trials, double chance) {
  if (successes <= 0 || chance >= 1) {
    return 1;
  }
  const double log_odds = std::log(chance) - std::log1p(-chance);
  double log_term = trials * std::log(chance);
  double sum = 0;
  for (int count = trials; count >= successes; --count) {
    sum += std::exp(log_term);
    log_term += std::log(count / (trials - count + 1.0)) - log_odds;
  }
  return std::min(sum, 1.0);
}

Interval wilson_interval(double share, double trials) {
  constexpr double z = 1.959963984540054;
  const double pull = z * z / trials;
  const double centre = (share + (pull / 2)) / (1 + pull);
  const double reach = std::sqrt(pull * ((share * (1 - share)) + (pull / 4))) / (1 + pull);
  return {.from = std::max(centre - reach, 0.0), .to = std::min(centre + reach, 1.0)};
}

double mcnemar_test(int only_first, int only_second) {
  return std::min(2 * binomial_tail(std::max(only_first, only_second), only_first + only_second, 0.5), 1.0);
}

double sign_flip_test(std::span<const double> differences, Random random) {
  constexpr std::size_t most_exact = 16;
  const bool exact = differences.size() <= most_exact;
  const unsigned patterns = 1U << std::min(differences.size(), most_exact);
  // The slack keeps rounding from parting sums that are equal.
  const double observed = std::abs(std::accumulate(differences.begin(), differences.end(), 0.0)) - 1e-12;
  // The first pattern is always the observed one.
  int as_large = 1;
  for (unsigned pattern = 1; pattern < patterns; ++pattern) {
    double sum = 0;
    for (std::size_t index = 0; index < differences.size(); ++index) {
      const bool flipped = ((exact ? pattern >> index : random.bits()) & 1U) != 0;
      sum += flipped ? -differences[index] : differences[index];
    }
    as_large += static_cast<int>(std::abs(sum) >= observed);
  }
  return static_cast<double>(as_large) / patterns;
}

}  // namespace sulcus
