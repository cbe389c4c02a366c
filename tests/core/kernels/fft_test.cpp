#include "kernels/fft.hpp"

#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include "base/random.hpp"

namespace sulcus {

TEST_CASE("Transforms of every length convolve as the definition does, and keep the energy") {
  Random random(1);
  for (Index size = 1; size <= 50; ++size) {
    const Fft fft(size);
    Fft::Batch batch(fft);
    std::generate_n(batch.rows.data(), batch.rows.size(), [&] { return random.normal(); });
    const Signals input = batch.rows;
    std::vector<std::complex<double>> kernel(size);
    std::ranges::generate(kernel, [&] { return random.normal(); });

    batch.transform();
    Vector power = Vector::Zero(size);
    batch.add_spectral_power({power.data(), kernel.size()});
    CHECK(power.mean() == Catch::Approx(input.squaredNorm()).epsilon(1e-5));

    batch.convolve(fft.response(kernel));
    batch.fetch_convolved();
    for (Index point = 0; point < size; ++point) {
      for (Index tap = 0; tap < size; ++tap) {
        batch.rows.col((point + tap) % size) -= input.col(point) * static_cast<float>(kernel[tap].real());
      }
    }
    CHECK(batch.rows.cwiseAbs().maxCoeff() < 1e-4);
  }
}

}  // namespace sulcus
