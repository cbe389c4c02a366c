#pragma once

#include <array>

#include "base/matrix.hpp"
#include "kernels/pair.hpp"

namespace sulcus {

/// A tile's eight sums, and what is multiplied into them, just fit in sixteen registers.
constexpr Index tile_side = 4;
using DoubleTile = Eigen::Matrix<double, tile_side, tile_side, Eigen::RowMajor>;
using TileRows = std::array<const double*, tile_side>;

/// Four rows of A times four neighbouring columns of B, whose rows lie `step` apart.
inline DoubleTile tile_product(const TileRows& rows, const double* columns, Index step, Index depth) {
  std::array<Pair, 2 * tile_side> sums;
  sums.fill(Pair(0.0));
  for (Index term = 0; term < depth; ++term, columns += step) {
    const Pair left = Pair::load_unaligned(columns);
    const Pair right = Pair::load_unaligned(columns + Pair::size);
    for (Index row = 0; row < tile_side; ++row) {
      const Pair factor(rows[row][term]);
      sums[2 * row] += factor * left;
      sums[(2 * row) + 1] += factor * right;
    }
  }
  DoubleTile tile;
  for (Index part = 0; part < 2 * tile_side; ++part) {
    sums[part].store_unaligned(tile.data() + (part * Pair::size));
  }
  return tile;
}

}  // namespace sulcus
