#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "kernels/pair.hpp"

// Sums of float32 samples, taken in float64.
namespace sulcus {

/// `term` takes a double or a Pair.
template <class Term>
double sum_of(std::span<const float> values, const Term& term) {
  std::array<Pair, 4> sums{0.0, 0.0, 0.0, 0.0};
  const float* value = values.data();
  for (std::size_t eights = values.size() / 8; eights > 0; --eights) {
    for (Pair& sum : sums) {
      sum += term(widened(value));
      value += Pair::size;
    }
  }
  double sum = xsimd::reduce_add((sums[0] + sums[1]) + (sums[2] + sums[3]));
  for (const float rest : values.last(values.size() % 8)) {
    sum += term(static_cast<double>(rest));
  }
  return sum;
}

inline double mean_of(std::span<const float> values) {
  return sum_of(values, [](auto value) { return value; }) / values.size();
}

inline double mean_square_about(double centre, std::span<const float> values) {
  return sum_of(values, [centre](auto value) { return (value - centre) * (value - centre); }) / values.size();
}

}  // namespace sulcus
