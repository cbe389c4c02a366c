#include "kernels/load.hpp"

#include <array>
#include <vector>

#include "kernels/biquads.hpp"
#include "kernels/block_product.hpp"
#include "kernels/fft.hpp"
#include "kernels/mix_rows.hpp"
#include "kernels/tiled_product.hpp"

namespace sulcus {
namespace {

constexpr ProductSize size{.rows = 64, .depth = 512, .columns = 512};
constexpr double product_flops = 2.0 * size.rows * size.depth * size.columns;

template <class Scalar>
int rounds_of(double flops) {
  return static_cast<int>(load_flops / flops * sizeof(float) / sizeof(Scalar));
}

}  // namespace

float run_product_load() {
  std::vector<float> a(Blocks::size(size.rows, size.depth), 1);
  std::vector<float> b(Blocks::size(size.depth, size.columns), 1);
  std::vector<float> c(Blocks::size(size.rows, size.columns));
  for (int left = rounds_of<float>(product_flops); left > 0; --left) {
    multiply(Blocks::by_rows(a.data(), size.depth), Blocks::by_columns(b.data(), size.depth),
             Blocks::by_rows(c.data(), size.columns), size);
  }
  return c.front();
}

template <class Scalar>
float run_tiled_load() {
  const RowMajor<Scalar> a = RowMajor<Scalar>::Ones(size.rows, size.depth);
  const RowMajor<Scalar> b = RowMajor<Scalar>::Ones(size.depth, size.columns);
  RowMajor<Scalar> c(size.rows, size.columns);
  for (int left = rounds_of<Scalar>(product_flops); left > 0; --left) {
    tiled_product<Scalar>(strided(a), strided(b), c);
  }
  return static_cast<float>(c(0, 0));
}

template float run_tiled_load<float>();
template float run_tiled_load<double>();

float run_biquad_load() {
  constexpr int sections = 4;
  constexpr double flops_per_section = 8;
  const Signals input = Signals::Ones(BiquadFilter::group_size, 4096);
  Signals output(input.rows(), input.cols());
  BiquadFilter filter({.sections = std::vector(sections, Biquad{.b1 = 2, .b2 = 1, .a1 = -1, .a2 = 0.5})}, input.rows());
  for (int left = rounds_of<double>(flops_per_section * sections * input.size()); left > 0; --left) {
    filter.process(input, output);
  }
  return output(0, 0);
}

float run_fft_load() {
  constexpr int stages = 10;
  const Fft fft(1 << stages);
  Fft::Batch batch(fft);
  for (int left = rounds_of<float>(5.0 * stages * fft.size() * Fft::lanes); left > 0; --left) {
    batch.transform();
  }
  return batch.rows(0, 0);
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
  for (int left = rounds_of<float>(2.0 * sum_count * std::ssize(values)); left > 0; --left) {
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
