#pragma once

#include <vector>

#include "base/settings.hpp"
#include "data/recording.hpp"
#include "dsp/morlet.hpp"

namespace sulcus {

/// The settings frequencies, spacing, cycles and baseline. `frequencies` is the first one's default, as JSON.
std::vector<Parameter> morlet_parameters(std::string frequencies);

/// Morlet power of epochs relative to a baseline, at the times that the epochs' ends don't distort.
class PowerChange {
 public:
  /// Only looks at the recording's rate and epochs. Throws beside the setting that doesn't fit them.
  PowerChange(const Recording& recording, const Settings& settings);

  [[nodiscard]] std::vector<double> frequencies() const;
  [[nodiscard]] std::vector<double> times() const { return times_; }

  /// For each class, the change in per cent: a row for each frequency, and a column for each time. The
  /// baseline is that of all the recording's epochs, since each class's own would add its noise to every comparison.
  [[nodiscard]] std::vector<Matrix> of_channel(const Recording& recording, Index row) const;

 private:
  std::vector<MorletWavelet> wavelets_;
  MorletTransform transform_;
  Stretch sound_;
  Stretch baseline_;
  std::vector<double> times_;
};

}  // namespace sulcus
