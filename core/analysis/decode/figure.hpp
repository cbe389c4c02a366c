#pragma once

#include <span>
#include <vector>

#include "analysis/dataset.hpp"
#include "analysis/decode/outcome.hpp"
#include "analysis/decode/plan.hpp"
#include "analysis/recipe.hpp"
#include "analysis/report.hpp"
#include "base/registry.hpp"

namespace sulcus {

/// The variants that have finished, of which there is at least one, in the recipe's order.
struct Sweep {
  const Recipe& recipe;
  std::span<const Outcome> outcomes;
  /// The variant and the test that the report leads with.
  const Outcome& featured;
  const Score& score;
};

/// The featured variant, with the data behind it.
struct Specimen {
  const Variant& variant;
  const FeatureTable& table;
  const Plan& plan;
  Dataset& data;
};

/// A figure sets one of the two. Either may give no blocks, where it has nothing to show.
struct ResultFigure {
  /// Drawn afresh as results come in.
  std::vector<Block> (*summarise)(const Sweep& sweep, const Settings& settings) = nullptr;
  /// Drawn once, before the fits.
  std::vector<Block> (*inspect)(const Specimen& specimen, const Settings& settings) = nullptr;
};

inline Registry<ResultFigure>& result_figures() {
  static Registry<ResultFigure> registry("result figure");
  return registry;
}

}  // namespace sulcus
