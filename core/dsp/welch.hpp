#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "base/settings.hpp"
#include "data/recording.hpp"
#include "kernels/fft.hpp"

namespace sulcus {

struct Band {
  std::string name;
  /// In Hz, without the upper edge.
  Interval range;
};

/// The setting "bands", which starts as delta, theta, alpha, beta and gamma.
Parameter bands_parameter();
std::vector<Band> read_bands(const Settings& settings);

/// Spectral densities as scipy.signal.welch gives them: Hann windows that overlap by half, each less its mean.
class Welch {
 public:
  /// Windows are `seconds` long, or as long as the longest of `parts` where that is shorter.
  Welch(double seconds, double rate, std::span<const Stretch> parts);

  /// The Hz from one frequency to the next. The first is 0.
  [[nodiscard]] double resolution() const { return rate_ / fft_.size(); }
  [[nodiscard]] Index frequency_count() const { return (fft_.size() / 2) + 1; }

  /// The mean over all the windows that fit in `parts`, with a row for each of the samples' rows.
  [[nodiscard]] Matrix densities(const Signals& samples, std::span<const Stretch> parts, const Context& context) const;
  /// Sums density × resolution, into a column for each band.
  [[nodiscard]] Matrix band_powers(const Matrix& densities, std::span<const Band> bands) const;

 private:
  void add_density(const float* signal, std::span<const Index> firsts, std::span<double> density) const;

  double rate_;
  Fft fft_;
  Eigen::ArrayXf window_;
};

}  // namespace sulcus
