#include "analysis/decode/figure.hpp"

#include <algorithm>

namespace sulcus {

std::ptrdiff_t names_in_common(std::span<const std::string> names, std::span<const std::string> wanted) {
  return std::ranges::count_if(wanted, [&](const std::string& name) { return std::ranges::count(names, name) > 0; });
}

Sweep Sweep::of(const Recipe& recipe, std::span<const Outcome> outcomes) {
  return around(recipe, outcomes, recipe.settings().texts("featured"));
}

Sweep Sweep::around(const Recipe& recipe, std::span<const Outcome> outcomes, std::span<const std::string> names) {
  const Outcome& outcome = *std::ranges::max_element(
      outcomes, {}, [&](const Outcome& other) { return names_in_common(other.names, names); });
  const Score& score = *std::ranges::max_element(
      outcome.scores, {}, [&](const Score& other) { return std::ranges::count(names, other.test); });
  return {.recipe = recipe, .outcomes = outcomes, .featured = outcome, .score = score};
}

std::optional<std::size_t> Sweep::axis(const std::string& name) const {
  const std::vector<SweepAxis> axes = recipe.axes();
  const auto found = std::ranges::find(axes, name, &SweepAxis::name);
  return found == axes.end() ? std::nullopt : std::optional<std::size_t>(found - axes.begin());
}

}  // namespace sulcus
