#include "kernels/load.hpp"

#include <array>
#include <numeric>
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
  // The compiler can't see through it, so it folds nothing.
  static const volatile float one = 1;
  const Quad unit(float{one});
  const std::array<Quad, 3> factors{unit * 2, unit * 3, unit * 4};
  std::array<Quad, 2> terms{unit, unit};
  std::array<Quad, 6> sums{unit, unit, unit, unit, unit, unit};
  // No multiplication waits for a sum, so only the number of arithmetic units limits the speed.
  constexpr std::size_t operations = (2 * sums.size()) + terms.size();
  for (auto left = static_cast<int>(load_flops / (operations * Quad::size)); left > 0; --left) {
    unrolled<sums.size()>([&](auto sum) { sums[sum] += terms[sum % 2] * factors[sum / 2]; });
    terms = {terms[0] * unit, terms[1] + unit};
  }
  return xsimd::reduce_add(std::reduce(sums.begin(), sums.end(), unit));
}

}  // namespace sulcus
