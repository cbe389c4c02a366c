#pragma once

#include <vector>

#include "analysis/decode/table.hpp"
#include "base/random.hpp"

namespace sulcus {

/// The labels as they might as well have been, if they had nothing to do with the signal. Whatever shares a label by
/// design (a subject, a recording, a trial's pieces) keeps sharing one, and labels move only within the next larger
/// group in which they differ.
std::vector<int> shuffled_labels(const FeatureTable& table, Random random);

}  // namespace sulcus
