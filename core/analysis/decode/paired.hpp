#pragma once

#include <optional>
#include <string>

#include "analysis/decode/outcome.hpp"

namespace sulcus {

struct PairedTest {
  /// Two-sided.
  double p = 1;
  std::string method;
};

/// Whether two pipelines differ in accuracy: over subjects where there are enough, and otherwise over trials.
/// Enough are those whose p could still be significant once it is corrected for `comparisons`.
/// Null if they were not tested on the same trials.
std::optional<PairedTest> compare(const Score& first, const Score& second, std::size_t comparisons = 1);

}  // namespace sulcus
