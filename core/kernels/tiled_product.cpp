#include "kernels/tiled_product.hpp"

#include <algorithm>
#include <array>

#include "kernels/tile.hpp"

namespace sulcus {
namespace {

/// A tile's rows of A stay in the first cache, and a block of B in the second.
constexpr Index block_depth = 256;
constexpr Index block_columns = 128;

template <class Scalar>
StridedMatrix<Scalar> block_of(const StridedMatrix<Scalar>& whole, Index row, Index column, Index most_rows,
                               Index most_columns) {
  return {whole.data + (row * whole.row_step) + (column * whole.column_step), std::min(most_rows, whole.rows - row),
          std::min(most_columns, whole.columns - column), whole.row_step, whole.column_step};
}

/// Lays the block out in panels as wide as a tile. The last repeats a column where it would be too narrow.
template <class Scalar>
void pack_panels(const StridedMatrix<Scalar>& block, Scalar* packed) {
  constexpr Index width = tile_width<Scalar>;
  using Row = Eigen::Matrix<Scalar, 1, width>;
  for (Index first = 0; first < block.columns; first += width) {
    if (block.column_step == 1 && first + width <= block.columns) {
      for (Index row = 0; row < block.rows; ++row, packed += width) {
        Row::Map(packed) = Row::Map(block.data + (row * block.row_step) + first);
      }
      continue;
    }
    std::array<const Scalar*, width> columns{};
    for (Index column = 0; column < width; ++column) {
      columns[column] = block.data + (std::min(first + column, block.columns - 1) * block.column_step);
    }
    for (Index row = 0; row < block.rows; ++row) {
      for (const Scalar* column : columns) {
        *packed++ = column[row * block.row_step];
      }
    }
  }
}

/// Adds the product of up to a tile's rows of A and the packed panels of B to `target`.
template <class Scalar, class Target>
void add_strip(const StridedMatrix<Scalar>& strip, const Scalar* panels, Target target) {
  constexpr Index whole = tile_width<Scalar>;
  std::array<std::array<Scalar, block_depth>, tile_side> copies;
  TileRows<Scalar> rows{};
  for (Index row = 0; row < tile_side; ++row) {
    rows[row] = strip.data + (std::min(row, strip.rows - 1) * strip.row_step);
    if (strip.column_step != 1) {
      for (Index term = 0; term < strip.columns; ++term) {
        copies[row][term] = rows[row][term * strip.column_step];
      }
      rows[row] = copies[row].data();
    }
  }
  for (Index first = 0; first < target.cols(); first += whole) {
    const Tile<Scalar> tile = tile_product(rows, panels + (first * strip.columns), whole, strip.columns);
    const Index width = std::min(whole, target.cols() - first);
    if (width == whole && target.rows() == tile_side) {
      target.template block<tile_side, whole>(0, first) += tile;
    } else {
      target.middleCols(first, width) += tile.topLeftCorner(target.rows(), width);
    }
  }
}

}  // namespace

template <class Scalar>
void tiled_product(const StridedMatrix<Scalar>& a, const StridedMatrix<Scalar>& b, Eigen::Ref<RowMajor<Scalar>> result,
                   bool lower_only) {
  result.setZero();
  Eigen::VectorX<Scalar> panels(std::min(b.rows, block_depth) *
                                std::min(b.columns + tile_width<Scalar>, block_columns));
  for (Index column = 0; column < b.columns; column += block_columns) {
    for (Index inner = 0; inner < b.rows; inner += block_depth) {
      const StridedMatrix block = block_of(b, inner, column, block_depth, block_columns);
      pack_panels(block, panels.data());
      for (Index row = lower_only ? column : 0; row < a.rows; row += tile_side) {
        const StridedMatrix strip = block_of(a, row, inner, tile_side, block_depth);
        const Index width = lower_only ? std::min(block.columns, row + tile_side - column) : block.columns;
        add_strip(strip, panels.data(), result.block(row, column, strip.rows, width));
      }
    }
  }
}

template void tiled_product(const StridedMatrix<double>&, const StridedMatrix<double>&, Eigen::Ref<Matrix>, bool);
template void tiled_product(const StridedMatrix<float>&, const StridedMatrix<float>&, Eigen::Ref<Signals>, bool);

}  // namespace sulcus
