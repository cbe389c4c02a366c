#pragma once

#include <string>
#include <vector>

#include "base/matrix.hpp"
#include "dsp/wavelets/filters.hpp"

// The discrete wavelet transform with symmetric padding, as PyWavelets has it.
namespace sulcus {

/// One instant of several signals, which SIMD takes through the transform together.
using Lanes = Eigen::Array<double, 8, 1>;
using LaneSignal = std::vector<Lanes>;
inline constexpr Index lane_count = Lanes::SizeAtCompileTime;

/// The transform of up to `lane_count` signals of one length.
class WaveletPyramid {
 public:
  WaveletPyramid(const Wavelet& wavelet, LaneSignal signal, int levels);

  /// The coefficients of a level, counted from 1.
  [[nodiscard]] const LaneSignal& approximation(int level) const { return approximations_[level]; }
  [[nodiscard]] const LaneSignal& detail(int level) const { return details_[level - 1]; }
  /// Those coefficients alone, rebuilt at the signal's length.
  [[nodiscard]] LaneSignal approximation_band(int level) const;
  [[nodiscard]] LaneSignal detail_band(int level) const;

 private:
  [[nodiscard]] LaneSignal rebuild(const LaneSignal& coefficients, const std::vector<double>& taps, int level) const;

  const Wavelet* wavelet_;
  /// The signal itself comes first.
  std::vector<LaneSignal> approximations_;
  std::vector<LaneSignal> details_;
};

/// "A3", "D1", "D2", "D3": the order of bands in all that follows.
std::vector<std::string> band_names(int level);
/// Each band's coefficients, with a row for each signal.
std::vector<Matrix> wavelet_transform(const Matrix& signals, const Wavelet& wavelet, int level);
/// Each band alone, rebuilt at the signals' length. They add up to the signals.
std::vector<Matrix> wavelet_bands(const Matrix& signals, const Wavelet& wavelet, int level);
/// The signals of `length` samples that have these coefficients. Throws if their sizes don't fit that length.
Matrix inverse_wavelet_transform(const std::vector<Matrix>& coefficients, const Wavelet& wavelet, Index length);

}  // namespace sulcus
