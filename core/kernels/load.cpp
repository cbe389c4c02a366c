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
  constexpr std::size_t chains = 12;
  constexpr std::size_t operations = 4 * chains;
  // Loaded from memory that the compiler can't see through, so that it stays in a register.
  static const volatile float one = 1;
  const Quad operand(float{one});
  std::array<Quad, chains> values;
  unrolled<chains>([&](auto chain) { values[chain] = operand * static_cast<float>(chain + 1); });
  for (auto left = static_cast<int>(load_flops / (operations * Quad::size)); left > 0; --left) {
    unrolled<operations>([&](auto operation) {
      Quad& value = values[operation % chains];
      value = operation % 2 == 0 ? value * operand : value + operand;
    });
  }
  Quad sum(0.0F);
  unrolled<chains>([&](auto chain) { sum += values[chain]; });
  return xsimd::reduce_add(sum);
}

}  // namespace sulcus
