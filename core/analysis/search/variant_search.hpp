#pragma once

#include <string>
#include <vector>

#include "analysis/decode/plan.hpp"
#include "analysis/recipe.hpp"
#include "analysis/search/model_grid.hpp"

namespace sulcus {

struct SearchWinner {
  /// The variant's.
  std::vector<std::string> names;
  Settings model;
  /// Which of the model's settings were searched.
  std::vector<std::string> searched;
  /// Means over the folds: the winner's, and that of the median point.
  double accuracy = 0;
  double median_accuracy = 0;
  std::size_t points = 0;
  /// How many of them could not be fitted, and why the first could not.
  std::size_t failures = 0;
  std::string failure;
  bool greedy = false;
};

/// Searches one variant's grid, a few fits at a time.
class VariantSearch {
 public:
  VariantSearch(const Variant& variant, ModelGrid grid, const FeatureTable& table, const Context& context);

  void advance(const Context& context);
  [[nodiscard]] bool done() const { return points_.empty(); }
  [[nodiscard]] double fraction() const;
  /// Once it is done. Throws if no point could be fitted.
  [[nodiscard]] SearchWinner winner() const;

 private:
  /// One fold, after the transforms.
  struct Rows {
    TrainingSet training;
    Features test;
    std::vector<int> truth;
  };
  struct Mark {
    double accuracy = 0;
    std::string failure;
  };

  void take_next_points();
  void record_points();
  void try_group(const Indices& group, std::size_t fold, const Context& context);

  std::vector<std::string> names_;
  ModelGrid grid_;
  GridSearch search_;
  Random random_;
  std::vector<Rows> folds_;
  /// The points under way, their models, and their marks in each fold. A task is one group in one fold.
  std::vector<GridSearch::Point> points_;
  std::vector<Settings> models_;
  std::vector<std::vector<Mark>> marks_;
  std::vector<Indices> groups_;
  std::size_t next_task_ = 0;
  std::vector<std::string> failures_;
};

}  // namespace sulcus
