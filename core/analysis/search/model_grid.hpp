#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/settings.hpp"
#include "ml/grid_search.hpp"

namespace sulcus {

/// The keys of a recipe that say what is searched: "grid" and "strategy".
std::vector<Parameter> grid_parameters();

/// The variants whose winners a variant's grid takes as values, each by one of its names.
std::vector<std::string> winners_needed(const Settings& variant);

/// A variant's model, with each combination of the values in its grid.
class ModelGrid {
 public:
  using WinnerOf = std::function<Settings(const std::string& name)>;

  ModelGrid(Settings variant, const WinnerOf& winner_of);

  [[nodiscard]] bool greedy() const;
  /// A greedy one starts from the model's own values, where the grid has them.
  [[nodiscard]] GridSearch search() const;
  [[nodiscard]] Settings model_at(const GridSearch::Point& point) const;
  /// The settings that it varies.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

 private:
  Settings variant_;
  std::vector<std::string> names_;
  /// For each name, its values as JSON text.
  std::vector<std::vector<std::string>> values_;
  double points_ = 1;
};

}  // namespace sulcus
