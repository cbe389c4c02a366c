#include "analysis/search/variant_search.hpp"

#include <algorithm>
#include <atomic>

#include "analysis/pace.hpp"
#include "base/text.hpp"
#include "ml/metrics.hpp"
#include "ml/pipeline.hpp"

namespace sulcus {
namespace {

/// Below every accuracy.
constexpr double unfitted = -1;

}  // namespace

VariantSearch::VariantSearch(const Variant& variant, ModelGrid grid, const FeatureTable& table, const Context& context)
    : names_(variant.names),
      grid_(std::move(grid)),
      search_(grid_.search()),
      random_(Random(variant.settings.integer("seed")).fork(join(names_, "."))) {
  const Plan plan = make_plan(table, variant.settings);
  for (const Fit& fit : plan.fits) {
    TrainingSet training = training_set(table, plan, fit);
    const TransformChain chain = TransformChain::fit(training, variant.settings.children("transforms"), context);
    const Indices& test = fit.tests.front().rows;
    folds_.push_back({.training = std::move(training),
                      .test = chain.apply(table.features_at(test), context),
                      .truth = values_at(plan.labels, test)});
  }
  take_next_points();
}

void VariantSearch::advance(const Context& context) {
  const std::size_t tasks = groups_.size() * folds_.size();
  const Stopwatch watch;
  std::atomic<std::size_t> next = next_task_;
  context.parallel_for(context.threads(), [&](Index /*thread*/) {
    while (next == next_task_ || watch.seconds() < slice_seconds) {
      const std::size_t task = next++;
      if (task >= tasks) {
        return;
      }
      try_group(groups_[task / folds_.size()], task % folds_.size(), context);
    }
  });
  next_task_ = std::min<std::size_t>(next, tasks);
  if (next_task_ == tasks) {
    record_points();
    take_next_points();
  }
}

double VariantSearch::fraction() const {
  const double begun =
      done() ? 0 : static_cast<double>(next_task_) / static_cast<double>(groups_.size() * folds_.size());
  return (static_cast<double>(search_.tried().size()) + (begun * static_cast<double>(points_.size()))) /
         static_cast<double>(search_.size());
}

SearchWinner VariantSearch::winner() const {
  std::vector<double> accuracies;
  for (const GridSearch::Attempt& attempt : search_.tried()) {
    if (attempt.score != unfitted) {
      accuracies.push_back(attempt.score);
    }
  }
  if (accuracies.empty()) {
    throw Error({.code = ErrorCode::mismatch, .message = failures_.front(), .key = "grid"});
  }
  std::ranges::sort(accuracies);
  return {.names = names_,
          .model = grid_.model_at(search_.best().point),
          .searched = grid_.names(),
          .accuracy = accuracies.back(),
          .median_accuracy = accuracies[accuracies.size() / 2],
          .points = search_.size(),
          .failures = failures_.size(),
          .failure = failures_.empty() ? "" : failures_.front(),
          .greedy = grid_.greedy()};
}

void VariantSearch::take_next_points() {
  points_ = search_.next();
  models_.clear();
  for (const GridSearch::Point& point : points_) {
    models_.push_back(grid_.model_at(point));
  }
  marks_.assign(points_.size(), std::vector<Mark>(folds_.size()));
  groups_ = done() ? std::vector<Indices>() : work_groups(models_);
  next_task_ = 0;
}

void VariantSearch::record_points() {
  for (std::size_t index = 0; index < points_.size(); ++index) {
    const std::vector<Mark>& marks = marks_[index];
    const auto failed = std::ranges::find_if(marks, [](const Mark& mark) { return !mark.failure.empty(); });
    if (failed != marks.end()) {
      failures_.push_back(failed->failure);
    }
    double sum = 0;
    for (const Mark& mark : marks) {
      sum += mark.accuracy;
    }
    search_.record(points_[index], failed == marks.end() ? sum / static_cast<double>(marks.size()) : unfitted);
  }
}

/// A point that doesn't suit the rows, such as a k above their number, must not take its group down with it.
void VariantSearch::try_group(const Indices& group, std::size_t fold, const Context& context) {
  const auto& [training, test, truth] = folds_[fold];
  try {
    const std::vector<Matrix> scores =
        score_together(training, test, values_at(models_, group), random_.fork(fold), context);
    for (std::size_t member = 0; member < group.size(); ++member) {
      const Confusion confusion = Confusion::of(truth, predictions(scores[member]), training.classes());
      marks_[group[member]][fold].accuracy = static_cast<double>(confusion.correct()) / confusion.total();
    }
  } catch (const Error& error) {
    if (group.size() == 1) {
      marks_[group.front()][fold].failure = error.what();
      return;
    }
    for (const int member : group) {
      try_group({member}, fold, context);
    }
  }
}

}  // namespace sulcus
