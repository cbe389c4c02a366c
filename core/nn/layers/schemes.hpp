#pragma once

#include "kernels/mix_rows.hpp"

namespace sulcus::nn {

// A scheme computes `outputs` steps of a filter with `taps` taps from `points` steps, by `points` multiplications:
//
//     y = output × ((weight × w) ⊙ (input × x))
//
// Over many channels each of those multiplications is a matrix product. Longer filters are sums of such short ones.

struct Direct {
  static constexpr std::size_t taps = 1;
  static constexpr std::size_t outputs = 1;
  static constexpr std::size_t points = 1;
  static constexpr Mix<1, 1> input{{{{1}}}};
  static constexpr Mix<1, 1> weight = input;
  static constexpr Mix<1, 1> output = input;
};

/// Winograd's F(4, 3), which takes half the multiplications. It interpolates at 0, ±1, ±2 and infinity.
struct Winograd {
  static constexpr std::size_t taps = 3;
  static constexpr std::size_t outputs = 4;
  static constexpr std::size_t points = 6;
  static constexpr Mix<6, 6> input{{{
      {4, 0, -5, 0, 1, 0},
      {0, -4, -4, 1, 1, 0},
      {0, 4, -4, -1, 1, 0},
      {0, -2, -1, 2, 1, 0},
      {0, 2, -1, -2, 1, 0},
      {0, 4, 0, -5, 0, 1},
  }}};
  static constexpr Mix<6, 3> weight{{{
      {1.0F / 4, 0, 0},
      {-1.0F / 6, -1.0F / 6, -1.0F / 6},
      {-1.0F / 6, 1.0F / 6, -1.0F / 6},
      {1.0F / 24, 1.0F / 12, 1.0F / 6},
      {1.0F / 24, -1.0F / 12, 1.0F / 6},
      {0, 0, 1},
  }}};
  static constexpr Mix<4, 6> output{{{
      {1, 1, 1, 1, 1, 0},
      {0, 1, -1, 2, -2, 0},
      {0, 1, 1, 4, 4, 0},
      {0, 1, -1, 8, -8, 1},
  }}};
};

/// The backward pass runs through the same steps in reverse, each with its matrix transposed.
template <class Scheme>
struct Reversed {
  static constexpr auto input = Scheme::input.transposed();
  static constexpr auto weight = Scheme::weight.transposed();
  static constexpr auto output = Scheme::output.transposed();
};

}  // namespace sulcus::nn
