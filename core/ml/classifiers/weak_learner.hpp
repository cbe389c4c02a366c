#pragma once

#include <functional>
#include <memory>
#include <span>

#include "ml/classifier.hpp"

namespace sulcus {

/// Fits a model to one training set under a weight for each row. The weights add up to 1.
using WeightedFit = std::function<std::unique_ptr<Model>(std::span<const double> weights, Random random)>;

/// What AdaBoost can boost.
struct WeakLearner {
  /// Does once what all rounds share. The training set and the context must outlive the result.
  WeightedFit (*prepare)(const TrainingSet& training, const Settings& settings, const Context& context) = nullptr;
  decltype(Classifier::load) load = nullptr;
  /// Otherwise a softmax of its scores stands in for probabilities.
  bool gives_probabilities = true;
};

inline Registry<WeakLearner>& weak_learners() {
  static Registry<WeakLearner> registry("weak learner");
  return registry;
}

}  // namespace sulcus
