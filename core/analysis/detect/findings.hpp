#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/detect/outcome.hpp"
#include "analysis/detect/task.hpp"
#include "analysis/recipe.hpp"
#include "analysis/report.hpp"
#include "base/text.hpp"

// The parts of the report.
namespace sulcus::detect {

/// A variant, and once it has finished its outcome.
struct Finding {
  std::vector<std::string> names;
  Task task;
  Outcome outcome;

  [[nodiscard]] std::string label() const { return join(names, ", "); }
  /// 95 %. Windows overlap, so each target's events count as the trials. NaN where those weren't counted.
  [[nodiscard]] Interval auc_interval() const;
};

Block headline_block(const Finding& finding);
std::vector<Block> training_blocks(const Matrix& history, const std::string& label);
/// Each target's scores and ROC curve, alarms, subjects, and the scalp map.
std::vector<Block> test_blocks(const Finding& finding);
std::vector<Block> comparison_blocks(std::span<const Finding> findings);

/// Of the variants that differ along the recipe's "search" axis, those with the best mean validation AUC, as results.
Results search_results(const Recipe& recipe, std::span<const Finding> findings);

}  // namespace sulcus::detect
