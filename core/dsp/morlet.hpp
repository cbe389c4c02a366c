#pragma once

#include <span>
#include <vector>

#include "kernels/fft.hpp"

namespace sulcus {

struct MorletWavelet {
  double frequency = 0;
  double cycles = 0;

  /// The standard deviation of its envelope, in seconds.
  [[nodiscard]] double spread() const;
};

/// Time-frequency power as MNE's tfr_array_morlet gives it, of epochs less their means.
class MorletTransform {
 public:
  /// For epochs of `length` samples.
  MorletTransform(std::span<const MorletWavelet> wavelets, double rate, Index length);

  /// The mean over the epochs of `signal` that start at `firsts`: a row for each wavelet, a column for each sample.
  [[nodiscard]] Matrix mean_power(std::span<const float> signal, std::span<const Index> firsts) const;

 private:
  Index length_;
  /// How many samples each wavelet reaches to either side.
  std::vector<Index> reaches_;
  Fft fft_;
  std::vector<Fft::Response> responses_;
};

}  // namespace sulcus
