#pragma once

#include <span>
#include <vector>

#include "base/random.hpp"
#include "ml/classifiers/ranked_columns.hpp"
#include "ml/classifiers/tree.hpp"

namespace sulcus {

struct GrowthRules {
  /// Otherwise cuts are judged by Gini impurity.
  bool entropy = false;
  int least_to_split = 2;
  /// Nodes with fewer rows keep votes, so that the tree can also be read as if it had stopped growing there.
  int votes_below = 0;
};

/// Grows a random forest's trees, each on a bootstrap sample. A tree depends only on `random` and its place in the
/// forest, and a node only on the nodes above it, so a large forest holds every smaller and every shallower one.
/// Rows are drawn in proportion to `weights`, or evenly if there are none.
std::vector<Tree> grow_trees(const TrainingSet& training, const RankedColumns& ranked, int count,
                             const GrowthRules& rules, std::span<const double> weights, const Random& random,
                             const Context& context);

}  // namespace sulcus
