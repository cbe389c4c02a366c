#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "kernels/quad.hpp"

namespace sulcus {

/// A small matrix that is known at compile time, so that its zeros and ones cost nothing.
template <std::size_t Outputs, std::size_t Inputs>
struct Mix {
  std::array<std::array<float, Inputs>, Outputs> factors;

  [[nodiscard]] constexpr Mix<Inputs, Outputs> transposed() const {
    Mix<Inputs, Outputs> result{};
    for (std::size_t output = 0; output < Outputs; ++output) {
      for (std::size_t input = 0; input < Inputs; ++input) {
        result.factors[input][output] = factors[output][input];
      }
    }
    return result;
  }
};

/// Rows of floats in runs of four, which start `step` floats apart.
template <std::size_t Count>
struct Rows {
  std::array<float*, Count> starts{};
  std::ptrdiff_t step = 4;
};

/// Calls `body` with each index below `Count` as a compile-time constant.
template <std::size_t Count, class Body>
[[gnu::always_inline]] inline void unrolled(const Body& body) {
  [&]<std::size_t... Each>(std::index_sequence<Each...>) {
    (body(std::integral_constant<std::size_t, Each>{}), ...);
  }(std::make_index_sequence<Count>{});
}

/// to = Matrix × from, or to += that. `width` is a multiple of four.
template <const auto& Matrix, bool Accumulate = false, std::size_t Inputs, std::size_t Outputs>
[[gnu::always_inline]] inline void mix_rows(const Rows<Inputs> from, const Rows<Outputs> to, std::ptrdiff_t width) {
  for (std::ptrdiff_t read = 0, written = 0; width > 0; width -= 4, read += from.step, written += to.step) {
    std::array<Quad, Inputs> values;
    unrolled<Inputs>([&](auto input) { values[input] = load_quad(from.starts[input] + read); });
    unrolled<Outputs>([&](auto output) {
      // Adding to minus zero changes nothing, so the compiler leaves it out.
      Quad sum(-0.0F);
      unrolled<Inputs>([&](auto input) {
        constexpr float factor = Matrix.factors[decltype(output)::value][decltype(input)::value];
        if constexpr (factor > 0) {
          sum += values[input] * factor;
        } else if constexpr (factor < 0) {
          sum -= values[input] * -factor;
        }
      });
      float* target = to.starts[output] + written;
      store_quad(target, Accumulate ? sum + load_quad(target) : sum);
    });
  }
}

}  // namespace sulcus
