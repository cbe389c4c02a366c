#pragma once

#include <array>
#include <complex>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace sulcus {

/// One transform by KissFFT, of a signal filled up with zeros to `size`.
std::vector<std::complex<double>> spectrum_of(std::span<const std::complex<double>> signal, Index size);

/// Many transforms of one length, with a signal in each SIMD lane, which is several times as fast as one at a time.
/// Threads may share a plan, but each needs its own `Batch`.
class Fft {
 public:
  static constexpr Index lanes = 4;
  /// One point of each signal.
  struct alignas(16) Point {
    std::array<float, lanes> real;
    std::array<float, lanes> imaginary;
  };
  /// A kernel's transform, scaled for `convolve`.
  using Response = std::vector<std::complex<float>>;

  class Batch {
   public:
    /// `fft` must outlive it.
    explicit Batch(const Fft& fft);

    /// The real parts of the signals and then their imaginary parts, a row each. They start as zeros.
    Signals rows;

    /// Takes the spectra of `rows`.
    void transform();
    /// Adds the squared magnitudes of all the spectra to `sums`.
    void add_spectral_power(std::span<double> sums) const;
    /// Convolves the transformed signals with a kernel, circularly. It may be called for one kernel after another.
    void convolve(const Response& response);
    /// Puts what `convolve` gave into `rows`.
    void fetch_convolved();
    /// Adds the squared magnitudes of all that `convolve` gave, from point `first` on, to `sums`.
    void add_convolved_power(Index first, std::span<double> sums) const;

   private:
    const Fft* fft_;
    std::vector<Point> spectra_;
    std::vector<Point> convolved_;
    std::vector<Point> scratch_;
  };

  explicit Fft(Index size);

  /// The least size from `least` on that is quick to transform.
  static Index quick_size(Index least);

  [[nodiscard]] Index size() const { return std::ssize(roots_); }
  [[nodiscard]] Response response(std::span<const std::complex<double>> kernel) const;

 private:
  void run(std::vector<Point>& points, std::vector<Point>& scratch) const;

  std::vector<Index> radices_;
  std::vector<std::complex<float>> roots_;
};

}  // namespace sulcus
