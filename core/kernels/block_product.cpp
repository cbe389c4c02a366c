#include "kernels/block_product.hpp"

#include <array>

#include "kernels/quad.hpp"

namespace sulcus {

namespace {

using std::ptrdiff_t;
constexpr ptrdiff_t side = Blocks::side;

/// Two blocks of the result, side by side: the most that V8 keeps in registers.
struct Tile {
  std::array<Quad, side> left{0.0F, 0.0F, 0.0F, 0.0F};
  std::array<Quad, side> right{0.0F, 0.0F, 0.0F, 0.0F};

  template <bool Transposed>
  void add_term(const float* a, const float* b_left, const float* b_right, ptrdiff_t term) {
    const Quad first = load_quad(b_left + (term * side));
    const Quad second = load_quad(b_right + (term * side));
    // Added to the pointer one at a time, these offsets end up in the load instruction; their sum would not.
    const float* factors = a + (Transposed ? term * side : term);
    for (ptrdiff_t row = 0; row < side; ++row) {
      const Quad factor(factors[Transposed ? row : row * side]);
      left[row] += factor * first;
      right[row] += factor * second;
    }
  }
};

template <bool Transposed>
Tile tile_product(const float* a, ptrdiff_t a_step, const float* b, Blocks b_layout, ptrdiff_t depth) {
  Tile tile;
  const float* b_right = b + b_layout.across;
  // V8 moves all loads of a stretch without branches to its start, and then spills them. A test after each term
  // prevents that, and doubles the speed.
  for (;; depth -= side, a += a_step, b += b_layout.down, b_right += b_layout.down) {
    for (ptrdiff_t term = 0; term < side; ++term) {
      tile.add_term<Transposed>(a, b, b_right, term);
      if (depth == term + 1) {
        return tile;
      }
    }
  }
}

template <bool Accumulate>
void store_block(const std::array<Quad, side>& block, float* to) {
  for (ptrdiff_t row = 0; row < side; ++row, to += side) {
    store_quad(to, Accumulate ? block[row] + load_quad(to) : block[row]);
  }
}

/// Two columns of b's blocks stay in the first cache while all of a passes by.
template <bool Transposed, bool Accumulate>
void product(Blocks a, Blocks b, Blocks c, ProductSize size) {
  const ptrdiff_t a_step = Transposed ? a.down : a.across;
  const ptrdiff_t a_next = Transposed ? a.across : a.down;
  for (ptrdiff_t column = 0; column < size.columns; column += product_columns) {
    const float* panel = b.at(0, column);
    const float* strip = a.data;
    float* result = c.at(0, column);
    for (ptrdiff_t left = Blocks::count(size.rows); left > 0; --left, strip += a_next, result += c.down) {
      const Tile tile = tile_product<Transposed>(strip, a_step, panel, b, size.depth);
      store_block<Accumulate>(tile.left, result);
      store_block<Accumulate>(tile.right, result + c.across);
    }
  }
}

void transpose_block(const float* from, ptrdiff_t from_stride, float* to, ptrdiff_t to_stride) {
  std::array<Quad, side> rows{};
  for (ptrdiff_t row = 0; row < side; ++row) {
    rows[row] = load_quad(from + (row * from_stride));
  }
  xsimd::transpose(rows.data(), rows.data() + side);
  for (ptrdiff_t row = 0; row < side; ++row) {
    store_quad(to + (row * to_stride), rows[row]);
  }
}

}  // namespace

void multiply(Blocks a, Blocks b, Blocks c, ProductSize size) { product<false, false>(a, b, c, size); }

void multiply_transposed(Blocks a, Blocks b, Blocks c, ProductSize size, bool accumulate) {
  (accumulate ? product<true, true> : product<true, false>)(a, b, c, size);
}

void transpose(Blocks from, Blocks to, ptrdiff_t rows, ptrdiff_t columns) {
  for (ptrdiff_t column = 0; column < columns; column += side) {
    for (ptrdiff_t row = 0; row < rows; row += side) {
      transpose_block(from.at(row, column), side, to.at(column, row), side);
    }
  }
}

void transpose(const float* from, ptrdiff_t from_stride, float* to, ptrdiff_t to_stride, ptrdiff_t rows,
               ptrdiff_t columns) {
  const ptrdiff_t whole_rows = rows - (rows % side);
  const ptrdiff_t whole_columns = columns - (columns % side);
  for (ptrdiff_t column = 0; column < whole_columns; column += side) {
    for (ptrdiff_t row = 0; row < whole_rows; row += side) {
      transpose_block(from + (row * from_stride) + column, from_stride, to + (column * to_stride) + row, to_stride);
    }
  }
  for (ptrdiff_t column = 0; column < columns; ++column) {
    for (ptrdiff_t row = column < whole_columns ? whole_rows : 0; row < rows; ++row) {
      to[(column * to_stride) + row] = from[(row * from_stride) + column];
    }
  }
}

}  // namespace sulcus
