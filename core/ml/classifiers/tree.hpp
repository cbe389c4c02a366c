#pragma once

#include <span>
#include <vector>

#include "base/tensor.hpp"
#include "ml/classifier.hpp"

namespace sulcus {

/// A decision tree. The root comes first, and children after their parent.
struct Tree {
  struct Node {
    /// Values up to it go left.
    double threshold = 0;
    int column = 0;
    /// The right child follows the left one. A leaf has 0.
    int left = 0;
    /// How many different training rows reached it.
    int rows = 0;
    /// Its votes end here, and start where those of the node before it end.
    int votes_end = 0;
  };
  /// A class's share of the training rows in a node where a descent may end.
  struct Vote {
    int label = 0;
    double share = 0;
  };

  /// Adds to `scores` the votes of the leaf that `row` reaches, or of the first node with too few rows to split.
  void vote(const double* row, int least_to_split, double* scores) const {
    int at = 0;
    while (nodes[at].left != 0 && nodes[at].rows >= least_to_split) {
      at = nodes[at].left + (row[nodes[at].column] > nodes[at].threshold ? 1 : 0);
    }
    for (int index = at == 0 ? 0 : nodes[at - 1].votes_end; index < nodes[at].votes_end; ++index) {
      scores[votes[index].label] += votes[index].share;
    }
  }

  std::vector<Node> nodes;
  std::vector<Vote> votes;
};

/// Adds each tree's votes on each row to `scores`.
void add_votes(std::span<const Tree> trees, const Matrix& rows, int least_to_split, Matrix& scores,
               const Context& context);

/// Scores rows by the mean of its trees' votes.
std::unique_ptr<Model> tree_model(std::vector<Tree> trees, Index columns, int classes);
std::unique_ptr<Model> load_tree_model(const Tensors& tensors, const Settings& settings);

}  // namespace sulcus
