#include "kernels/load.hpp"

#include <array>
#include <vector>

#include "kernels/block_product.hpp"
#include "kernels/mix_rows.hpp"

namespace sulcus {

float run_product_load() {
  constexpr ProductSize size{.rows = 64, .depth = 512, .columns = 512};
  std::vector<float> a(Blocks::size(size.rows, size.depth), 1);
  std::vector<float> b(Blocks::size(size.depth, size.columns), 1);
  std::vector<float> c(Blocks::size(size.rows, size.columns));
  for (auto left = static_cast<int>(load_flops / (2.0 * size.rows * size.depth * size.columns)); left > 0; --left) {
    multiply(Blocks::by_rows(a.data(), size.depth), Blocks::by_columns(b.data(), size.depth),
             Blocks::by_rows(c.data(), size.columns), size);
  }
  return c.front();
}

float run_peak_load() {
  constexpr std::size_t sum_count = 4;
  constexpr std::size_t term_count = 3;
  const std::vector<float> values(term_count * Quad::size * 256, 1);
  // The compiler can't see through it, so it folds nothing.
  static const volatile float one = 1;
  std::array<Quad, sum_count> factors;
  unrolled<sum_count>([&](auto index) { factors[index] = Quad(float{one}); });
  std::array<Quad, sum_count> sums = factors;
  // Few loads, and few additions that wait for the round before: only the arithmetic units limit the speed.
  for (auto left = static_cast<int>(load_flops / (2.0 * sum_count * std::ssize(values))); left > 0; --left) {
    for (const float* at = values.data(); at < values.data() + values.size(); at += term_count * Quad::size) {
      const std::array<Quad, term_count> terms{load_quad(at), load_quad(at + Quad::size),
                                               load_quad(at + (2 * Quad::size))};
      unrolled<sum_count>([&](auto index) {
        sums[index] += (terms[0] * factors[index]) + (terms[1] * factors[index]) + (terms[2] * factors[index]);
      });
    }
  }
  return xsimd::reduce_add(sums[0] + sums[1] + sums[2] + sums[3]);
}

}  // namespace sulcus
