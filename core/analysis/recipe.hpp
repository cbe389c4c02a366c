#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/settings.hpp"

namespace sulcus {

inline constexpr int recipe_format = 1;

/// One point of a recipe's sweep.
struct Variant {
  /// A name from each axis of "variants", in the recipe's order. Joined by dots, they start a metric's key.
  std::vector<std::string> names;
  /// The whole recipe, with this variant's changes made.
  Settings settings;
};

struct SweepAxis {
  std::string name;
  std::vector<std::string> options;
};

class Recipe {
 public:
  /// Checks it against the parameters that all recipes have and those of its kind.
  explicit Recipe(const Json& value);

  /// As it is before any variant's changes, with every default filled in.
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] std::vector<SweepAxis> axes() const;
  /// The variants that "only" keeps, the last axis changing fastest; without a sweep, one with no names. Overrides that
  /// depend on the number of channels hold only where `channel_count` is given.
  [[nodiscard]] std::vector<Variant> variants(std::optional<int> channel_count = {}) const;
  /// The size of the whole sweep, which is what a p-value is corrected for.
  [[nodiscard]] std::size_t sweep_size() const;

 private:
  Settings settings_;
};

/// Those that every kind has: format, kind, name, title, question, about, seed, data, steps, variants, overrides, only.
const std::vector<Parameter>& common_parameters();

}  // namespace sulcus
