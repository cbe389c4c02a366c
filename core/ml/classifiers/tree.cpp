#include "ml/classifiers/tree.hpp"

#include <limits>

#include "ml/model_support.hpp"

namespace sulcus {
namespace {

constexpr int largest = std::numeric_limits<int>::max();

class TreeModel : public Model {
 public:
  TreeModel(std::vector<Tree> trees, Index columns, int classes)
      : trees_(std::move(trees)), columns_(columns), classes_(classes) {}

  [[nodiscard]] Matrix scores(const Features& rows, const Context& context) const override {
    require_scorable(rows, columns_);
    Matrix votes = Matrix::Zero(rows.values.rows(), classes_);
    add_votes(trees_, rows.values, 0, votes, context);
    return votes / static_cast<double>(trees_.size());
  }

  /// The trees' nodes and votes, end to end.
  [[nodiscard]] Tensors save() const override {
    std::vector<int> sizes;
    std::vector<int> links;
    std::vector<double> thresholds;
    std::vector<int> labels;
    std::vector<double> shares;
    for (const Tree& tree : trees_) {
      sizes.push_back(static_cast<int>(tree.nodes.size()));
      for (const Tree::Node& node : tree.nodes) {
        links.insert(links.end(), {node.column, node.left, node.votes_end});
        thresholds.push_back(node.threshold);
      }
      for (const Tree::Vote& vote : tree.votes) {
        labels.push_back(vote.label);
        shares.push_back(vote.share);
      }
    }
    return {{"columns", integer_tensor(columns_)},
            {"classes", integer_tensor(classes_)},
            {"sizes", Tensor::of(sizes)},
            {"links", Tensor::of(links, {std::ssize(thresholds), 3})},
            {"thresholds", Tensor::of(thresholds, {std::ssize(thresholds), 1})},
            {"labels", Tensor::of(labels)},
            {"shares", Tensor::of(shares, {std::ssize(shares), 1})}};
  }

 private:
  std::vector<Tree> trees_;
  Index columns_;
  int classes_;
};

}  // namespace

void add_votes(std::span<const Tree> trees, const Matrix& rows, int least_to_split, Matrix& scores,
               const Context& context) {
  for_row_blocks(rows.rows(), 64, context, [&](Index first, Index count) {
    for (const Tree& tree : trees) {
      for (Index row = first; row < first + count; ++row) {
        tree.vote(rows.row(row).data(), least_to_split, scores.row(row).data());
      }
    }
  });
}

std::unique_ptr<Model> tree_model(std::vector<Tree> trees, Index columns, int classes) {
  return std::make_unique<TreeModel>(std::move(trees), columns, classes);
}

std::unique_ptr<Model> load_tree_model(const Tensors& tensors, const Settings& /*settings*/) {
  const int columns = saved_integer(tensors, "columns", 1, largest);
  const int classes = saved_integer(tensors, "classes", 1, most_classes);
  const Matrix thresholds = saved_matrix(tensors, "thresholds", any_size, 1);
  const std::vector<int> links = saved_integers(tensors, "links", 0, largest);
  const std::vector<int> labels = saved_integers(tensors, "labels", 0, classes - 1);
  const Matrix shares = saved_matrix(tensors, "shares", std::ssize(labels), 1);
  require_intact(std::ssize(links) == 3 * thresholds.size());

  std::vector<Tree> trees;
  Index next_node = 0;
  Index next_vote = 0;
  for (const int size : saved_integers(tensors, "sizes", 1, largest)) {
    require_intact(size <= thresholds.size() - next_node);
    Tree& tree = trees.emplace_back();
    for (int index = 0; index < size; ++index, ++next_node) {
      const Tree::Node node{.threshold = thresholds(next_node),
                            .column = links[3 * next_node],
                            .left = links[(3 * next_node) + 1],
                            .votes_end = links[(3 * next_node) + 2]};
      require_intact(node.column < columns && (node.left == 0 || (index < node.left && node.left < size - 1)));
      for (; std::ssize(tree.votes) < node.votes_end; ++next_vote) {
        require_intact(next_vote < shares.size());
        tree.votes.push_back({.label = labels[next_vote], .share = shares(next_vote)});
      }
      tree.nodes.push_back(node);
    }
  }
  require_intact(next_node == thresholds.size());
  return tree_model(std::move(trees), columns, classes);
}

}  // namespace sulcus
