#include "kernels/whitening.hpp"

#include <cmath>

#include "kernels/tile.hpp"

namespace sulcus {
namespace {

using DoubleTile = Tile<double>;
using Strip = Eigen::Matrix<double, tile_side, Eigen::Dynamic, Eigen::RowMajor>;

template <class Rows>
TileRows<double> rows_from(const Rows& matrix, Index row, Index column) {
  const double* first = matrix.data() + (row * matrix.cols()) + column;
  return {first, first + matrix.cols(), first + (2 * matrix.cols()), first + (3 * matrix.cols())};
}

DoubleTile times_columns(const TileRows<double>& rows, const Matrix& matrix, Index row, Index column, Index depth) {
  return tile_product(rows, &matrix(row, column), matrix.cols(), depth);
}

auto tile_at(Matrix& matrix, Index row, Index column) { return matrix.block<tile_side, tile_side>(row, column); }

/// A matrix's next four rows as far as the diagonal's tile. Past its end, it goes on as the identity.
void load_strip(const MatrixView& matrix, Index first, Strip& strip) {
  const Index rows = std::min(tile_side, matrix.rows() - first);
  if (rows < tile_side) {
    strip.setZero();
    strip.middleCols<tile_side>(first).setIdentity();
  }
  strip.topLeftCorner(rows, first + rows) = matrix.block(first, 0, rows, first + rows);
}

/// By elimination, applied to the identity as well.
std::optional<DoubleTile> tile_whitener(DoubleTile tile) {
  DoubleTile whitener = DoubleTile::Identity();
  for (Index pivot = 0; pivot < tile_side; ++pivot) {
    if (!std::isgreater(tile(pivot, pivot), 0.0)) {
      return std::nullopt;
    }
    for (Index row = pivot + 1; row < tile_side; ++row) {
      const double share = tile(row, pivot) / tile(pivot, pivot);
      tile.row(row) -= share * tile.row(pivot);
      whitener.row(row) -= share * whitener.row(pivot);
    }
    whitener.row(pivot) /= std::sqrt(tile(pivot, pivot));
  }
  return whitener;
}

/// A whitener that grows by four rows at a time. Its transpose is kept too, so that tiles read both along their rows.
struct GrowingWhitener {
  Matrix rows;
  Matrix columns;

  /// Gives false if the matrix turns out not to be positive definite.
  bool extend(Index first, const Strip& strip, Strip& factor) {
    DoubleTile rest = strip.middleCols<tile_side>(first);
    for (Index column = 0; column < first; column += tile_side) {
      const DoubleTile part = times_columns(rows_from(strip, 0, 0), columns, 0, column, column + tile_side);
      factor.middleCols<tile_side>(column) = part;
      rest -= part.lazyProduct(part.transpose());
    }
    const std::optional<DoubleTile> corner = tile_whitener(rest);
    if (!corner) {
      return false;
    }
    for (Index column = 0; column < first; column += tile_side) {
      const DoubleTile part = times_columns(rows_from(factor, 0, column), rows, column, column, first - column);
      set(first, column, -corner->lazyProduct(part));
    }
    set(first, first, *corner);
    return true;
  }

  void set(Index row, Index column, const DoubleTile& tile) {
    tile_at(rows, row, column) = tile;
    tile_at(columns, column, row) = tile.transpose();
  }
};

}  // namespace

std::optional<Whitened> whiten(const MatrixView& a, const MatrixView& b) {
  const Index order = a.rows();
  const Index size = (order + tile_side - 1) / tile_side * tile_side;
  // With a spare tile, rows of 2ⁿ numbers don't compete for the same cache sets.
  const Index width = size + tile_side;
  GrowingWhitener whitener{.rows = Matrix::Zero(size, width), .columns = Matrix(size, width)};
  Matrix other(size, width);
  other.topLeftCorner(order, order) = b;
  other.bottomRows(size - order).setZero();
  other.rightCols(width - order).setZero();
  Strip strip(tile_side, width);
  Strip work(tile_side, width);
  for (Index first = 0; first < size; first += tile_side) {
    load_strip(a, first, strip);
    if (!whitener.extend(first, strip, work)) {
      return std::nullopt;
    }
  }
  // Each strip needs only B's rows down to its own, so going upwards lets it take their place.
  for (Index first = size - tile_side; first >= 0; first -= tile_side) {
    for (Index column = 0; column <= first; column += tile_side) {
      work.middleCols<tile_side>(column) =
          times_columns(rows_from(whitener.rows, first, 0), other, 0, column, first + tile_side);
    }
    for (Index column = 0; column <= first; column += tile_side) {
      tile_at(other, first, column) =
          times_columns(rows_from(work, 0, 0), whitener.columns, 0, column, column + tile_side);
    }
  }
  return Whitened{.whitener = whitener.rows.topLeftCorner(order, order), .other = other.topLeftCorner(order, order)};
}

}  // namespace sulcus
