#pragma once

#include <span>
#include <vector>

#include "analysis/decode/figure.hpp"

namespace sulcus {

struct Experiment {
  Variant variant;
  std::vector<Twist> twists{Twist{}};
};

/// Runs the featured variant once more with something changed, to show what its score rests on.
struct Control {
  Experiment (*design)(const Variant& featured, const Settings& settings, Dataset& data) = nullptr;
  /// `scores` has one for each twist. The blocks are moved to the section `controls`.
  Results (*conclude)(const Sweep& sweep, std::span<const Score> scores, const Settings& settings) = nullptr;
};

inline Registry<Control>& controls() {
  static Registry<Control> registry("control");
  return registry;
}

/// The variant with one setting replaced.
Variant changed(const Variant& variant, const std::string& path, const Json& value);

/// A control that ends in one score and one sentence, which follows that score in words.
Results one_sentence(const Settings& control, const Score& score, const std::string& opening,
                     const std::string& meaning, bool is_warning);

}  // namespace sulcus
