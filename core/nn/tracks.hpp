#pragma once

#include <vector>

#include "nn/architecture.hpp"

namespace sulcus::nn {

/// What a move of the window means for one node.
struct Track {
  /// The samples from one of its steps to the next.
  Index jump = 1;
  /// The steps from `left` up to `right` owe nothing to padding, so they keep their values as the window moves.
  Index left = 0;
  Index right = 0;
  /// No earlier step bears on the newest output.
  Index needed = 0;
};

std::vector<Track> tracks_of(const std::vector<Node>& nodes);

/// The steps that a node computes for a window, after its values have moved by `shift` steps.
std::vector<Index> steps_to_compute(const Track& track, Index length, Index shift);

}  // namespace sulcus::nn
