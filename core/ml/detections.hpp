#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "ml/metrics.hpp"

namespace sulcus {

/// The targets that are under way at one sample, a bit for each.
using Pattern = std::uint32_t;
inline constexpr Index most_targets = 32;

inline bool is_on(Pattern pattern, Index target) { return ((pattern >> static_cast<Pattern>(target)) & 1U) != 0; }
inline double probability_of(double logit) { return 1 / (1 + std::exp(-logit)); }
inline double logit_of(double probability) { return std::log(probability / (1 - probability)); }

/// What a detector said of some windows, beside the truth. Measures of no windows are NaN.
struct Detections {
  Index targets = 0;
  /// By window, and then by target.
  std::vector<float> logits;
  std::vector<Pattern> truth;

  void append(std::span<const float> more_logits, std::span<const Pattern> more_truth);

  [[nodiscard]] Index size() const { return std::ssize(truth); }
  [[nodiscard]] float logit(Index window, Index target) const { return logits[(window * targets) + target]; }
  [[nodiscard]] Roc roc(Index target) const;
  /// Over the targets that are both on and off somewhere.
  [[nodiscard]] double mean_auc() const;
  /// The mean binary cross-entropy.
  [[nodiscard]] double loss() const;
  /// The share of outputs that are on the right side of a half, each counted apart.
  [[nodiscard]] double accuracy() const;
  /// The accuracy of saying that nothing is ever under way.
  [[nodiscard]] double baseline() const;
};

}  // namespace sulcus
