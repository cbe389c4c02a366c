#include "kernels/short_distances.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <xsimd/xsimd.hpp>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace sulcus {
namespace {

using Sums = xsimd::make_sized_batch_t<std::int32_t, 4>;
constexpr Index group = ShortPoints::group;
/// Two coordinates of each of a group's points.
constexpr Index turn = 2 * group;

/// Each lane holds two 16-bit numbers, and gets the sum of their products. xsimd lacks the instruction.
Sums pair_products(const Sums& a, const Sums& b) {
#ifdef __wasm_simd128__
  return std::bit_cast<Sums>(wasm_i32x4_dot_i16x8(std::bit_cast<v128_t>(a), std::bit_cast<v128_t>(b)));
#else
  return ((a >> 16) * (b >> 16)) + (((a << 16) >> 16) * ((b << 16) >> 16));
#endif
}

template <class Value>
Value load(const std::int16_t* from) {
  Value value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

/// For each of a group's queries, its products with two groups of points.
std::array<Sums, 2 * group> tile_products(const std::int16_t* queries, const std::int16_t* points, Index length) {
  std::array<Sums, 2 * group> sums;
  sums.fill(Sums(0));
  const std::int16_t* more_points = points + length;
  for (Index left = length; left > 0; left -= turn, queries += turn, points += turn, more_points += turn) {
    const auto first = load<Sums>(points);
    const auto second = load<Sums>(more_points);
    for (Index query = 0; query < group; ++query) {
      const Sums factor(load<std::int32_t>(queries + (2 * query)));
      sums[2 * query] += pair_products(factor, first);
      sums[(2 * query) + 1] += pair_products(factor, second);
    }
  }
  return sums;
}

}  // namespace

ShortPoints::ShortPoints(Index count, Index dimensions)
    : coordinates_(RowMajor<std::int16_t>::Zero(2 * ((count + turn - 1) / turn), (dimensions + 1) / 2 * turn)),
      squared_lengths_(Eigen::VectorXi::Zero(coordinates_.rows() * group)) {}

void ShortPoints::set(Index point, std::span<const double> values, std::span<const double> origin, double scale) {
  std::int16_t* const coordinates = &coordinates_(point / group, 2 * (point % group));
  std::int32_t squared_length = 0;
  for (std::size_t index = 0; index < values.size(); ++index) {
    // Adding this rounds to a whole number, and leaves it in the lowest bits.
    const double biased = ((values[index] - origin[index]) * scale) + 0x1.8p52;
    const auto coordinate = static_cast<std::int16_t>(std::bit_cast<std::int64_t>(biased));
    coordinates[(index / 2 * turn) + (index % 2)] = coordinate;
    squared_length += coordinate * coordinate;
  }
  squared_lengths_[point] = squared_length;
}

void ShortPoints::measure_from(const ShortPoints& queries, Index first, RowMajor<std::int32_t>& squares) const {
  squares.resize(group, squared_lengths_.size());
  for (Index row = 0; row < coordinates_.rows(); row += 2) {
    const auto products =
        tile_products(&queries.coordinates_(first / group, 0), &coordinates_(row, 0), coordinates_.cols());
    for (Index part = 0; part < 2 * group; ++part) {
      const Index point = (row + (part % 2)) * group;
      const Sums lengths =
          Sums::load_unaligned(&squared_lengths_[point]) + queries.squared_lengths_[first + (part / 2)];
      (lengths - products[part] - products[part]).store_unaligned(&squares(part / 2, point));
    }
  }
}

}  // namespace sulcus
