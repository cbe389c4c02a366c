#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/dataset.hpp"
#include "analysis/decode/outcome.hpp"
#include "analysis/decode/plan.hpp"
#include "analysis/recipe.hpp"
#include "analysis/report.hpp"
#include "base/registry.hpp"

namespace sulcus {

/// The variants that have finished with scores, of which there is at least one, in the recipe's order.
struct Sweep {
  const Recipe& recipe;
  std::span<const Outcome> outcomes;
  /// The variant and the test that the report leads with.
  const Outcome& featured;
  const Score& score;

  /// Around the recipe's "featured".
  static Sweep of(const Recipe& recipe, std::span<const Outcome> outcomes);
  /// Around the variant and the test that have the most of these names, and of equals the first.
  static Sweep around(const Recipe& recipe, std::span<const Outcome> outcomes, std::span<const std::string> names);
  /// The place of a named axis among a variant's names, if the recipe has it.
  [[nodiscard]] std::optional<std::size_t> axis(const std::string& name) const;
};

/// A variant with the data behind it: the featured one, unless a figure names another under "of".
struct Specimen {
  const Variant& variant;
  const FeatureTable& table;
  Plan plan;
  Dataset& data;
};

/// A figure sets one of the two. Either may give no blocks, where it has nothing to show.
struct ResultFigure {
  /// Drawn afresh as results come in.
  std::vector<Block> (*summarise)(const Sweep& sweep, const Settings& settings) = nullptr;
  /// Drawn once, after the fits.
  std::vector<Block> (*inspect)(const Specimen& specimen, const Settings& settings) = nullptr;
};

/// How many of `wanted` are among `names`.
std::ptrdiff_t names_in_common(std::span<const std::string> names, std::span<const std::string> wanted);

inline Registry<ResultFigure>& result_figures() {
  static Registry<ResultFigure> registry("result figure");
  return registry;
}

}  // namespace sulcus
