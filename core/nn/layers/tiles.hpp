#pragma once

#include <span>
#include <vector>

#include "kernels/mix_rows.hpp"
#include "nn/architecture.hpp"

namespace sulcus::nn {

/// A tile is the steps that a scheme computes together, `dilation` apart. These are the first steps of a window's.
template <class Scheme>
std::vector<Index> tile_starts(const Node& node) {
  std::vector<Index> starts;
  for (Index step = 0; step < node.output.length; ++step) {
    if ((step / node.taps.dilation) % Scheme::outputs == 0) {
      starts.push_back(step);
    }
  }
  return starts;
}

/// Consecutive tiles, which may span windows. Each is a row of the matrix products.
struct Tiles {
  std::span<const Index> starts;
  Index first = 0;
  Index count = 0;

  /// Calls `body(row, window, step)`.
  template <class Body>
  void for_each(const Body& body) const {
    Index window = first / std::ssize(starts);
    Index position = first % std::ssize(starts);
    for (Index row = 0; row < count; ++row) {
      body(row, window, starts[position]);
      if (++position == std::ssize(starts)) {
        position = 0;
        ++window;
      }
    }
  }
};

/// A matrix for each of a scheme's points, one after the other.
template <std::size_t Points>
struct Stack {
  Blocks first;
  Index spacing = 0;

  static Index size(Index rows, Index columns) { return Points * Blocks::size(rows, columns); }
  static Stack by_rows(float* data, Index rows, Index columns) {
    return {Blocks::by_rows(data, columns), Blocks::size(rows, columns)};
  }
  static Stack by_columns(float* data, Index rows, Index columns) {
    return {Blocks::by_columns(data, rows), Blocks::size(rows, columns)};
  }

  Blocks operator[](Index point) const { return {first.data + (point * spacing), first.down, first.across}; }
  [[nodiscard]] float* end() const { return first.data + (Points * spacing); }
  [[nodiscard]] Rows<Points> rows(Index row, Index column = 0) const {
    Rows<Points> result{.step = first.across};
    float* start = first.at(row, column);
    unrolled<Points>([&](auto point) { result.starts[point] = start + (point * spacing); });
    return result;
  }
};

}  // namespace sulcus::nn
