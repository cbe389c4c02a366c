#include "kernels/exponential.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numbers>

#include "kernels/pair.hpp"
#include "kernels/quad.hpp"

namespace sulcus {
namespace {

/// 1 / n!
constexpr auto taylor = [] {
  std::array<double, 14> terms{1};
  for (std::size_t power = 1; power < terms.size(); ++power) {
    terms[power] = terms[power - 1] / static_cast<double>(power);
  }
  return terms;
}();

/// V8 builds each constant anew where it is used, so several pairs share it.
using Several = std::array<Pair, 4>;
constexpr Index at_once = std::tuple_size_v<Several> * Pair::size;

template <class Function>
Several for_each_pair(const Function& function) {
  return {function(0), function(1), function(2), function(3)};
}

/// eˣ = 2ᵏ·eʳ, with r within ln(2) / 2 of zero.
void exponentiate_several(double* values) {
  // Adding this rounds to a whole number, and leaves k with the exponent's bias in the lowest bits.
  constexpr double rounder = 0x1.8p52 + 1023;
  // The first part has few digits, so its product with k is exact.
  constexpr double ln2_high = 0x1.62e42feep-1;
  constexpr double ln2_low = 0x1.a39ef35793c76p-33;
  // At these ends, 2ᵏ comes out as zero and as infinity.
  constexpr double least = -1023 * std::numbers::ln2;
  constexpr double most = 1024 * std::numbers::ln2;
  const Several x = for_each_pair([&](std::size_t at) {
    const Pair value = Pair::load_unaligned(values + (at * Pair::size));
    return xsimd::select(value < least, Pair(least), xsimd::select(value > most, Pair(most), value));
  });
  const Several biased = for_each_pair([&](std::size_t at) { return (x[at] * std::numbers::log2e) + rounder; });
  const Several r = for_each_pair([&](std::size_t at) {
    const Pair k = biased[at] - rounder;
    return (x[at] - (k * ln2_high)) - (k * ln2_low);
  });
  // Two terms at a time halve the chain of steps that wait for each other.
  const Several square = for_each_pair([&](std::size_t at) { return r[at] * r[at]; });
  Several sum = for_each_pair([](std::size_t /*at*/) { return Pair(0.0); });
  for (std::size_t power = taylor.size() - 2; power >= 2; power -= 2) {
    sum = for_each_pair(
        [&](std::size_t at) { return (sum[at] + (taylor[power] + (taylor[power + 1] * r[at]))) * square[at]; });
  }
  for (std::size_t at = 0; at < sum.size(); ++at) {
    const Pair power_of_two = xsimd::bitwise_cast<double>(xsimd::bitwise_cast<std::uint64_t>(biased[at]) << 52);
    ((1.0 + (r[at] + sum[at])) * power_of_two).store_unaligned(values + (at * Pair::size));
  }
}

/// Calls `body` on `Count` values at a time, the last of them padded.
template <Index Count, class Scalar, class Body>
void in_groups(Scalar* value, Index left, const Body& body) {
  for (; left >= Count; left -= Count, value += Count) {
    body(value);
  }
  if (left > 0) {
    std::array<Scalar, Count> rest{};
    std::copy_n(value, left, rest.begin());
    body(rest.data());
    std::copy_n(rest.begin(), left, value);
  }
}

}  // namespace

void exponentiate(Matrix& values) { in_groups<at_once>(values.data(), values.size(), exponentiate_several); }

void exponentiate(std::span<float> values) {
  in_groups<Quad::size>(values.data(), std::ssize(values),
                        [](float* four) { store_quad(four, xsimd::exp(load_quad(four))); });
}

}  // namespace sulcus
