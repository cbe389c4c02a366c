#include "ml/classifiers/tree_growth.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

namespace sulcus {
namespace {

/// A training row, and how often the bootstrap drew it.
struct Sample {
  int label = 0;
  int draws = 0;
};

/// What all the trees of a forest share.
struct Ground {
  const TrainingSet* training;
  const RankedColumns* ranked;
  GrowthRules rules;
  /// For each count n: n log n for entropy, n² for Gini. A side's purity follows from its sum over the classes.
  std::vector<double> terms;
  /// The running sum of the rows' weights, if they have any.
  std::vector<double> cumulative_weights;
};

class Grower {
 public:
  explicit Grower(const Ground& ground)
      : ground_(&ground),
        samples_(ground.ranked->rows.cols()),
        columns_(ground.ranked->rows.rows()),
        tries_(std::max(1, static_cast<int>(std::sqrt(columns_.size())))),
        totals_(ground.training->classes()),
        lefts_(totals_.size()),
        marks_((samples_.size() + 63) / 64),
        sorted_(samples_.size()) {
    std::iota(columns_.begin(), columns_.end(), 0);
  }

  Tree grow(Random random) {
    draw_bootstrap(random);
    Tree tree;
    std::vector<Pending> pending{{.first = 0, .count = static_cast<int>(rows_.size()), .seed = random.bits()}};
    for (std::size_t index = 0; index < pending.size(); ++index) {
      const auto [first, count, seed] = pending[index];
      const std::span rows = std::span(rows_).subspan(first, count);
      count_classes(rows);
      Random own(seed);
      const Cut cut = count >= ground_->rules.least_to_split && present_.size() > 1 ? best_cut(rows, own) : Cut{};
      Tree::Node node{.rows = count};
      if (cut.left_rows > 0) {
        node.threshold = ground_->ranked->threshold(cut.column, cut.low_rank, cut.high_rank);
        node.column = cut.column;
        node.left = static_cast<int>(pending.size());
        part(rows, cut);
        pending.push_back({.first = first, .count = cut.left_rows, .seed = own.bits()});
        pending.push_back({.first = first + cut.left_rows, .count = count - cut.left_rows, .seed = own.bits()});
      }
      if (node.left == 0 || count < ground_->rules.votes_below) {
        for (const int label : present_) {
          tree.votes.push_back({.label = label, .share = static_cast<double>(totals_[label]) / draws_});
        }
      }
      node.votes_end = static_cast<int>(tree.votes.size());
      tree.nodes.push_back(node);
    }
    tree.nodes.shrink_to_fit();
    return tree;
  }

 private:
  /// A node that is still to be grown, as a range of `rows_`.
  struct Pending {
    int first = 0;
    int count = 0;
    std::uint64_t seed = 0;
  };
  struct Cut {
    double purity = -std::numeric_limits<double>::infinity();
    int column = 0;
    int left_rows = 0;
    int low_rank = 0;
    int high_rank = 0;
  };

  void draw_bootstrap(Random& random) {
    const std::vector<double>& sums = ground_->cumulative_weights;
    for (Index draw = 0; draw < std::ssize(samples_); ++draw) {
      const Index row =
          sums.empty() ? random.below(std::ssize(samples_))
                       : std::upper_bound(sums.begin(), sums.end() - 1, random.uniform() * sums.back()) - sums.begin();
      ++samples_[row].draws;
    }
    for (int row = 0; row < std::ssize(samples_); ++row) {
      samples_[row].label = ground_->training->labels()[row];
      if (samples_[row].draws > 0) {
        rows_.push_back(row);
      }
    }
  }

  void count_classes(std::span<const int> rows) {
    for (const int label : present_) {
      totals_[label] = 0;
    }
    present_.clear();
    draws_ = 0;
    for (const int row : rows) {
      const auto [label, draws] = samples_[row];
      if (totals_[label] == 0) {
        present_.push_back(label);
      }
      totals_[label] += draws;
      draws_ += draws;
    }
  }

  /// Tries √columns of the columns, and more for as long as all have been constant.
  Cut best_cut(std::span<const int> rows, Random& random) {
    Cut best;
    const auto count = static_cast<int>(columns_.size());
    for (int tried = 0; tried < count && (tried < tries_ || best.left_rows == 0); ++tried) {
      swaps_.push_back(tried + static_cast<int>(random.below(count - tried)));
      std::swap(columns_[tried], columns_[swaps_.back()]);
      const std::span<const int> ranks = sorted_ranks(columns_[tried], rows);
      ground_->rules.entropy ? improve<true>(best, columns_[tried], ranks)
                             : improve<false>(best, columns_[tried], ranks);
    }
    for (; !swaps_.empty(); swaps_.pop_back()) {
      std::swap(columns_[swaps_.size() - 1], columns_[swaps_.back()]);
    }
    return best;
  }

  /// Ranks are distinct, so marking them in a bitmap and reading it back sorts them.
  std::span<const int> sorted_ranks(int column, std::span<const int> rows) {
    const int* ranks = ground_->ranked->ranks.row(column).data();
    const std::span sorted = std::span(sorted_).first(rows.size());
    if (rows.size() * 8 < marks_.size()) {
      std::ranges::transform(rows, sorted.begin(), [&](int row) { return ranks[row]; });
      std::ranges::sort(sorted);
      return sorted;
    }
    for (const int row : rows) {
      const auto rank = static_cast<unsigned>(ranks[row]);
      marks_[rank / 64] |= std::uint64_t{1} << (rank % 64);
    }
    int* next = sorted.data();
    for (int word = 0; next != sorted.data() + sorted.size(); ++word) {
      for (std::uint64_t bits = std::exchange(marks_[word], 0); bits != 0; bits &= bits - 1) {
        *next++ = (word * 64) + std::countr_zero(bits);
      }
    }
    return sorted;
  }

  /// Moves the rows from right to left in order of rank, and keeps any cut that is purer than `best`.
  template <bool Entropy>
  void improve(Cut& best, int column, std::span<const int> ranks) {
    const double* terms = ground_->terms.data();
    const int* row_at = ground_->ranked->rows.row(column).data();
    const double* values = ground_->ranked->sorted.row(column).data();
    double left_sum = 0;
    double right_sum = 0;
    for (const int label : present_) {
      lefts_[label] = 0;
      right_sum += terms[totals_[label]];
    }
    int left_draws = 0;
    for (int moved = 1; moved < std::ssize(ranks); ++moved) {
      const auto [label, draws] = samples_[row_at[ranks[moved - 1]]];
      const int left = lefts_[label];
      const int right = totals_[label] - left;
      lefts_[label] = left + draws;
      left_sum += terms[left + draws] - terms[left];
      right_sum += terms[right - draws] - terms[right];
      left_draws += draws;
      const int right_draws = draws_ - left_draws;
      const double purity = Entropy ? left_sum + right_sum - terms[left_draws] - terms[right_draws]
                                    : (left_sum / left_draws) + (right_sum / right_draws);
      if (purity > best.purity && values[ranks[moved - 1]] < values[ranks[moved]]) {
        best = {purity, column, moved, ranks[moved - 1], ranks[moved]};
      }
    }
  }

  /// Puts the rows that go left first.
  void part(std::span<int> rows, const Cut& cut) const {
    const int* ranks = ground_->ranked->ranks.row(cut.column).data();
    std::size_t lefts = 0;
    for (int& row : rows) {
      const bool goes_left = ranks[row] <= cut.low_rank;
      std::swap(row, rows[lefts]);
      lefts += goes_left ? 1 : 0;
    }
  }

  const Ground* ground_;
  std::vector<Sample> samples_;
  /// The rows that were drawn, arranged so that each node's lie together.
  std::vector<int> rows_;
  /// In order between nodes; `swaps_` undoes a node's draws from it.
  std::vector<int> columns_;
  std::vector<int> swaps_;
  int tries_;
  /// The current node's draws: by class, the classes that have any, and in all.
  std::vector<int> totals_;
  std::vector<int> present_;
  int draws_ = 0;
  std::vector<int> lefts_;
  std::vector<std::uint64_t> marks_;
  std::vector<int> sorted_;
};

}  // namespace

std::vector<Tree> grow_trees(const TrainingSet& training, const RankedColumns& ranked, int count,
                             const GrowthRules& rules, std::span<const double> weights, const Random& random,
                             const Context& context) {
  Ground ground{.training = &training, .ranked = &ranked, .rules = rules, .terms = {0}};
  for (Index draws = 1; draws <= training.values().rows(); ++draws) {
    const auto n = static_cast<double>(draws);
    ground.terms.push_back(n * (rules.entropy ? std::log(n) : n));
  }
  std::partial_sum(weights.begin(), weights.end(), std::back_inserter(ground.cumulative_weights));
  std::vector<Tree> trees(count);
  context.parallel_for(count, [&](Index index) { trees[index] = Grower(ground).grow(random.fork(index)); });
  return trees;
}

}  // namespace sulcus
