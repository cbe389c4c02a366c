#include "kernels/fft.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "base/random.hpp"

namespace sulcus {

TEST_CASE("Transforms of every length agree with KissFFT, and convolve as the definition does") {
  Random random(1);
  for (Index size = 1; size <= 50; ++size) {
    const Fft fft(size);
    Fft::Batch batch(fft);
    std::generate_n(batch.rows.data(), batch.rows.size(), [&] { return random.normal(); });
    const Signals input = batch.rows;
    std::vector<std::complex<double>> kernel(size);
    std::ranges::generate(kernel, [&] { return random.normal(); });

    batch.transform();
    std::vector<double> power(size);
    batch.add_spectral_power(power);
    for (Index lane = 0; lane < Fft::lanes; ++lane) {
      std::vector<std::complex<double>> signal(size);
      for (Index point = 0; point < size; ++point) {
        signal[point] = {input(lane, point), input(Fft::lanes + lane, point)};
      }
      std::ranges::transform(power, spectrum_of(signal, size), power.begin(),
                             [](double rest, auto value) { return rest - std::norm(value); });
    }
    CHECK(Eigen::Map<Vector>(power.data(), size).cwiseAbs().maxCoeff() < 1e-5 * input.squaredNorm());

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
