#include <algorithm>

#include "ml/classifiers/ranked_columns.hpp"
#include "ml/classifiers/tree.hpp"
#include "ml/classifiers/weak_learner.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

/// The ranks below `rank` go left, so 0 stands for no cut.
struct Cut {
  double purity = 0;
  int rank = 0;
};

/// The cut of one column with the least Gini impurity.
Cut best_cut(const RankedColumns& ranked, Index column, const std::vector<int>& labels, std::span<const double> weights,
             int classes) {
  const auto rows = row_span(ranked.rows, column);
  std::vector<double> shares(classes);
  double squares = 0;
  double total = 0;
  // Each side is summed from its own end: weights span many orders of magnitude, and subtracting would lose the small.
  const auto purity_with = [&](int row) {
    squares += weights[row] * ((2 * shares[labels[row]]) + weights[row]);
    shares[labels[row]] += weights[row];
    total += weights[row];
    return squares / total;
  };
  std::vector<double> right(rows.size());
  for (Index rank = std::ssize(rows) - 1; rank > 0; --rank) {
    right[rank] = purity_with(rows[rank]);
  }

  std::ranges::fill(shares, 0);
  squares = total = 0;
  Cut best;
  for (int rank = 1; rank < std::ssize(rows); ++rank) {
    const double purity = purity_with(rows[rank - 1]) + right[rank];
    if (purity > best.purity && ranked.sorted(column, rank - 1) < ranked.sorted(column, rank)) {
      best = {.purity = purity, .rank = rank};
    }
  }
  return best;
}

void add_leaf(Tree& tree, std::span<const int> rows, const TrainingSet& training, std::span<const double> weights) {
  Vector shares = Vector::Zero(training.classes());
  for (const int row : rows) {
    shares(training.labels()[row]) += weights[row];
  }
  shares /= shares.sum();
  for (int label = 0; label < training.classes(); ++label) {
    tree.votes.push_back({.label = label, .share = shares(label)});
  }
  tree.nodes.push_back({.votes_end = static_cast<int>(tree.votes.size())});
}

WeightedFit prepare_stump(const TrainingSet& training, const Settings& /*settings*/, const Context& context) {
  return [&training, &context, ranked = RankedColumns(training.values(), context)](std::span<const double> weights,
                                                                                   Random /*random*/) {
    std::vector<Cut> cuts(training.values().cols());
    context.parallel_for(std::ssize(cuts), [&](Index column) {
      cuts[column] = best_cut(ranked, column, training.labels(), weights, training.classes());
    });
    const auto column = static_cast<int>(std::ranges::max_element(cuts, {}, &Cut::purity) - cuts.begin());
    const int rank = cuts[column].rank;
    const auto rows = row_span(ranked.rows, column);
    Tree tree;
    if (rank > 0) {
      tree.nodes.push_back({.threshold = ranked.threshold(column, rank - 1, rank), .column = column, .left = 1});
      add_leaf(tree, rows.first(rank), training, weights);
    }
    add_leaf(tree, rows.subspan(rank), training, weights);
    return tree_model({std::move(tree)}, std::ssize(cuts), training.classes());
  };
}

const bool registered = weak_learners().add({.name = "stump",
                                             .title = "Decision stump",
                                             .help = "One threshold on one feature.",
                                             .method = "Each round fitted a decision stump."},
                                            {.prepare = prepare_stump, .load = load_tree_model});

}  // namespace
}  // namespace sulcus
