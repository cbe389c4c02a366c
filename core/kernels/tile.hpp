#pragma once

#include <array>
#include <xsimd/xsimd.hpp>

#include "base/matrix.hpp"

namespace sulcus {

/// A tile has four rows of two vectors. Those eight sums, and what is multiplied into them, just fit in sixteen
/// registers.
constexpr Index tile_side = 4;
template <class Scalar>
constexpr Index tile_width = 32 / sizeof(Scalar);
template <class Scalar>
using Tile = Eigen::Matrix<Scalar, tile_side, tile_width<Scalar>, Eigen::RowMajor>;
template <class Scalar>
using TileRows = std::array<const Scalar*, tile_side>;

/// Four rows of A times a tile's width of neighbouring columns of B, whose rows lie `step` apart.
template <class Scalar>
Tile<Scalar> tile_product(const TileRows<Scalar>& rows, const Scalar* columns, Index step, Index depth) {
  using Lanes = xsimd::make_sized_batch_t<Scalar, tile_width<Scalar> / 2>;
  std::array<Lanes, 2 * tile_side> sums;
  sums.fill(Lanes(Scalar{0}));
  for (Index term = 0; term < depth; ++term, columns += step) {
    const Lanes left = Lanes::load_unaligned(columns);
    const Lanes right = Lanes::load_unaligned(columns + Lanes::size);
    for (Index row = 0; row < tile_side; ++row) {
      const Lanes factor(rows[row][term]);
      sums[2 * row] += factor * left;
      sums[(2 * row) + 1] += factor * right;
    }
  }
  Tile<Scalar> tile;
  for (Index part = 0; part < 2 * tile_side; ++part) {
    sums[part].store_unaligned(tile.data() + (part * Lanes::size));
  }
  return tile;
}

}  // namespace sulcus
