#pragma once

#include <span>
#include <vector>

#include "ml/classifier.hpp"
#include "ml/splits.hpp"

namespace sulcus {

/// The places of the models that one fit can serve, group by group.
std::vector<Indices> work_groups(std::span<const Settings> models);
/// The scores of `rows` under each model of one such group.
std::vector<Matrix> score_together(const TrainingSet& training, const Features& rows, std::span<const Settings> models,
                                   Random random, const Context& context);

/// Says which points of a grid to try, and keeps the best.
class GridSearch {
 public:
  /// The place of a value on each axis.
  using Point = Indices;
  struct Attempt {
    Point point;
    double score = 0;
  };

  /// A greedy search leaves `start` along one axis after another, and keeps each one's best value.
  GridSearch(Indices axis_sizes, Point start, bool greedy);

  /// Points to score and `record` before asking again. None when the search is over.
  std::vector<Point> next();
  void record(Point point, double score);

  /// How many points it tries in all.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] const std::vector<Attempt>& tried() const { return tried_; }
  /// Of equals, the first to be recorded.
  [[nodiscard]] const Attempt& best() const;

 private:
  Indices axis_sizes_;
  Point start_;
  bool greedy_;
  std::size_t axis_ = 0;
  std::vector<Attempt> tried_;
};

}  // namespace sulcus
