#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analysis/detect/detector.hpp"
#include "analysis/detect/task.hpp"
#include "ml/linear_readout.hpp"

// What the detectors share that read fixed features out with a weighted sum.
namespace sulcus::detect {

using MakeFeatures = std::unique_ptr<RowStream> (*)(const Settings& model, const Layout& layout, Index stride);

/// Gathers one subject's training rows at a time, and hands them to `fit`.
class LinearLearner : public Learner {
 public:
  void advance() final;
  [[nodiscard]] bool done() const final { return done_; }
  [[nodiscard]] double fraction() const final;
  [[nodiscard]] std::string stage() const final;
  [[nodiscard]] Tensors model() const final;

 protected:
  /// Unless `by_subject`, all rows count as one subject's.
  LinearLearner(const Task& task, MakeFeatures make_features, bool by_subject);

  /// Takes a subject's standardised rows, and may set the weights of their readout.
  virtual void fit(const Matrix& rows, std::span<const Pattern> truth, LinearReadout& readout) = 0;
  /// Follows the last `fit`. It may add one more readout, which is then for anyone else.
  virtual void finish(std::vector<LinearReadout>& /*readouts*/) {}
  [[nodiscard]] const Task& task() const { return *task_; }

 private:
  void start_group();
  void gather(const Series& series);
  void fit_group();

  const Task* task_;
  MakeFeatures make_features_;
  bool by_subject_;
  std::vector<const Series*> series_;
  /// The recordings of the group under way end here, and those before `next_` have been gathered.
  std::size_t group_end_ = 0;
  std::size_t next_ = 0;
  std::unique_ptr<RowStream> features_;
  Matrix rows_;
  std::vector<Pattern> truth_;
  std::vector<LinearReadout> readouts_;
  std::vector<std::string> prefixes_;
  bool done_ = false;
};

/// Reads `features` out with the subject's own weights, or else with those for anyone.
std::unique_ptr<RowStream> linear_stream(std::unique_ptr<RowStream> features, const Tensors& tensors,
                                         const Layout& layout, const Use& use);
/// Those who have weights of their own.
std::vector<std::string> known_subjects(const Tensors& tensors);

}  // namespace sulcus::detect
