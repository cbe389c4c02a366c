#pragma once

#include <span>

#include "base/random.hpp"
#include "base/settings.hpp"

namespace sulcus {

/// Both pass over values that aren't finite, and give NaN where too few are left. The deviation divides by n - 1.
double mean_of(std::span<const double> values);
double deviation_of(std::span<const double> values);

/// The probability of at least `successes` in `trials`.
double binomial_tail(int successes, int trials, double chance);
/// Wilson's 95 % interval for a share.
Interval wilson_interval(double share, double trials);
/// McNemar's exact two-sided test, from the trials that only the first or only the second of two models got right.
double mcnemar_test(int only_first, int only_second);
/// The two-sided probability of so large a sum, if each difference could as well have had the other sign. Exact for
/// up to 16 differences.
double sign_flip_test(std::span<const double> differences, Random random);

}  // namespace sulcus
