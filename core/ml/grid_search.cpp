#include "ml/grid_search.hpp"

#include <algorithm>
#include <map>
#include <string>

namespace sulcus {
namespace {

/// Each point with each value on one axis.
std::vector<GridSearch::Point> spread(const std::vector<GridSearch::Point>& points, std::size_t axis, int size) {
  std::vector<GridSearch::Point> result;
  for (const GridSearch::Point& point : points) {
    for (int place = 0; place < size; ++place) {
      result.emplace_back(point)[axis] = place;
    }
  }
  return result;
}

}  // namespace

std::vector<Indices> work_groups(std::span<const Settings> models) {
  std::map<std::string, int> known;
  Indices numbers;
  for (const Settings& model : models) {
    const auto shared_work = classifiers()[model].shared_work;
    const std::string key = shared_work != nullptr ? model.type() + shared_work(model) : model.dump();
    numbers.push_back(known.emplace(key, known.size()).first->second);
  }
  return places_of_each(numbers);
}

std::vector<Matrix> score_together(const TrainingSet& training, const Features& rows, std::span<const Settings> models,
                                   Random random, const Context& context) {
  const Classifier& classifier = classifiers()[models.front()];
  if (classifier.score_each != nullptr) {
    return classifier.score_each(training, rows, models, random, context);
  }
  return {models.size(), classifier.fit(training, models.front(), random, context)->scores(rows, context)};
}

GridSearch::GridSearch(Indices axis_sizes, Point start, bool greedy)
    : axis_sizes_(std::move(axis_sizes)), start_(std::move(start)), greedy_(greedy) {}

std::vector<GridSearch::Point> GridSearch::next() {
  std::vector<Point> points;
  if (tried_.empty()) {
    points.push_back(start_);
    for (; !greedy_ && axis_ < axis_sizes_.size(); ++axis_) {
      points = spread(points, axis_, axis_sizes_[axis_]);
    }
  }
  for (; points.empty() && axis_ < axis_sizes_.size(); ++axis_) {
    points = spread({best().point}, axis_, axis_sizes_[axis_]);
    std::erase(points, best().point);
  }
  return points;
}

void GridSearch::record(Point point, double score) { tried_.push_back({.point = std::move(point), .score = score}); }

std::size_t GridSearch::size() const {
  std::size_t size = 1;
  for (const int values : axis_sizes_) {
    size = greedy_ ? size + values - 1 : size * values;
  }
  return size;
}

const GridSearch::Attempt& GridSearch::best() const { return *std::ranges::max_element(tried_, {}, &Attempt::score); }

}  // namespace sulcus
