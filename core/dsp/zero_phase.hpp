#pragma once

#include "kernels/biquads.hpp"

namespace sulcus {

/// Runs a cascade forward and back, with the padding of MNE's IIR filters.
class ZeroPhaseFilter {
 public:
  explicit ZeroPhaseFilter(Cascade cascade);

  /// Both have a row for each channel and the same number of columns. They may be the same block.
  void apply(const Eigen::Ref<const Signals>& input, Eigen::Ref<Signals> output) const;

 private:
  Cascade cascade_;
  Index ringing_;
};

}  // namespace sulcus
