#pragma once

#include <vector>

#include "dsp/ica/decomposition.hpp"

namespace sulcus {

struct BlinkEvidence {
  /// The source's highest correlation with an EOG channel, or with the mean of the electrodes above the eyes.
  double score = 0;
  /// The score passes the threshold, the source is spiky, and its pattern peaks at the forehead.
  bool likely = false;
};

/// Whether there is an EOG channel or a good electrode above the eyes, without which all scores are 0.
bool can_see_blinks(const Header& header);

/// `sources` has a row for each component.
std::vector<BlinkEvidence> find_blinks(const Recording& prepared, const Decomposition& decomposition,
                                       const Signals& sources, double threshold);

}  // namespace sulcus
