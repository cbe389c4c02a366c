#pragma once

#include <memory>
#include <optional>
#include <string>

#include "analysis/detect/evaluation.hpp"
#include "analysis/detect/reliance.hpp"

namespace sulcus::detect {

/// One variant on its way: it learns, is tested, and is probed for what it relies on.
class VariantRun {
 public:
  /// `task` must outlive it. `state` is empty, or what an earlier run's learner gave.
  VariantRun(const Task& task, const Tensors& state);

  void advance();
  [[nodiscard]] bool done() const { return reliance_ && reliance_->done(); }
  [[nodiscard]] double fraction() const;
  [[nodiscard]] std::string stage() const;

  [[nodiscard]] const Learner& learner() const { return *learner_; }
  /// The best so far. It has no tensors until there is one.
  [[nodiscard]] Model model() const;
  /// Only once it is done.
  [[nodiscard]] Outcome outcome() const;

 private:
  const Task* task_;
  const Detector* detector_;
  std::unique_ptr<Learner> learner_;
  std::optional<Model> model_;
  std::optional<Evaluation> evaluation_;
  std::optional<Reliance> reliance_;
};

}  // namespace sulcus::detect
