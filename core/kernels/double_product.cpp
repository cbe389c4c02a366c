#include "kernels/double_product.hpp"

#include <algorithm>
#include <array>

#include "kernels/double_tile.hpp"

namespace sulcus {
namespace {

/// A tile's rows of A stay in the first cache, and a block of B in the second.
constexpr Index block_depth = 256;
constexpr Index block_columns = 128;

StridedMatrix block_of(const StridedMatrix& whole, Index row, Index column, Index most_rows, Index most_columns) {
  return {whole.data + (row * whole.row_step) + (column * whole.column_step), std::min(most_rows, whole.rows - row),
          std::min(most_columns, whole.columns - column), whole.row_step, whole.column_step};
}

/// Lays the block out in panels as wide as a tile. The last repeats a column where it would be too narrow.
void pack_panels(const StridedMatrix& block, double* packed) {
  for (Index first = 0; first < block.columns; first += tile_side) {
    std::array<const double*, tile_side> columns{};
    for (Index column = 0; column < tile_side; ++column) {
      columns[column] = block.data + (std::min(first + column, block.columns - 1) * block.column_step);
    }
    for (Index row = 0; row < block.rows; ++row) {
      for (const double* column : columns) {
        *packed++ = column[row * block.row_step];
      }
    }
  }
}

/// Adds the product of up to a tile's rows of A and the packed panels of B to `target`.
void add_strip(const StridedMatrix& strip, const double* panels, Eigen::Block<Matrix> target) {
  std::array<std::array<double, block_depth>, tile_side> copies;
  TileRows rows{};
  for (Index row = 0; row < tile_side; ++row) {
    rows[row] = strip.data + (std::min(row, strip.rows - 1) * strip.row_step);
    if (strip.column_step != 1) {
      for (Index term = 0; term < strip.columns; ++term) {
        copies[row][term] = rows[row][term * strip.column_step];
      }
      rows[row] = copies[row].data();
    }
  }
  for (Index first = 0; first < target.cols(); first += tile_side) {
    const DoubleTile tile = tile_product(rows, panels + (first * strip.columns), tile_side, strip.columns);
    const Index width = std::min(tile_side, target.cols() - first);
    if (width == tile_side && target.rows() == tile_side) {
      target.block<tile_side, tile_side>(0, first) += tile;
    } else {
      target.middleCols(first, width) += tile.topLeftCorner(target.rows(), width);
    }
  }
}

}  // namespace

Matrix double_product(const StridedMatrix& a, const StridedMatrix& b, bool lower_only) {
  Matrix result = Matrix::Zero(a.rows, b.columns);
  Vector panels(std::min(b.rows, block_depth) * std::min(b.columns + tile_side, block_columns));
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
  return result;
}

}  // namespace sulcus
