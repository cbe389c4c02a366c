#pragma once

#include <cstddef>

namespace sulcus {

/// A float matrix stored as row-major blocks of 4 × 4, each one cache line. The product's kernel walks such blocks
/// along either dimension, so one copy of a matrix also serves as its transpose.
struct Blocks {
  static constexpr std::ptrdiff_t side = 4;
  static constexpr std::ptrdiff_t area = side * side;

  float* data = nullptr;
  /// The distances, in floats, to the block below and to the one on the right.
  std::ptrdiff_t down = 0;
  std::ptrdiff_t across = 0;

  /// The floats that either layout takes.
  static std::ptrdiff_t size(std::ptrdiff_t rows, std::ptrdiff_t columns) {
    return (count(rows) + 1) * (count(columns) + 1) * area;
  }
  /// Both layouts leave a block free after each line, or lines of 2ⁿ blocks would compete for the same cache sets.
  static Blocks by_rows(float* data, std::ptrdiff_t columns) { return {data, (count(columns) + 1) * area, area}; }
  static Blocks by_columns(float* data, std::ptrdiff_t rows) { return {data, area, (count(rows) + 1) * area}; }
  static std::ptrdiff_t count(std::ptrdiff_t items) { return (items + side - 1) / side; }

  /// `column` is a multiple of four. The row goes on `across` floats later.
  [[nodiscard]] float* at(std::ptrdiff_t row, std::ptrdiff_t column = 0) const {
    return data + ((row >> 2) * down) + ((row & 3) * side) + ((column >> 2) * across);
  }
  [[nodiscard]] Blocks from_column(std::ptrdiff_t column) const { return {at(0, column), down, across}; }
};

/// Products are computed this many columns at a time.
constexpr std::ptrdiff_t product_columns = 8;

struct ProductSize {
  std::ptrdiff_t rows = 0;
  std::ptrdiff_t depth = 0;
  /// A multiple of `product_columns`.
  std::ptrdiff_t columns = 0;
};

/// c = a b
void multiply(Blocks a, Blocks b, Blocks c, ProductSize size);
/// c = aᵀ b, or with `accumulate` c += aᵀ b
void multiply_transposed(Blocks a, Blocks b, Blocks c, ProductSize size, bool accumulate);

/// `rows` and `columns` are those of `from`, and multiples of four.
void transpose(Blocks from, Blocks to, std::ptrdiff_t rows, std::ptrdiff_t columns);
/// Between plain row-major matrices, whose rows lie `from_stride` and `to_stride` floats apart.
void transpose(const float* from, std::ptrdiff_t from_stride, float* to, std::ptrdiff_t to_stride, std::ptrdiff_t rows,
               std::ptrdiff_t columns);

}  // namespace sulcus
