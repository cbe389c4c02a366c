#pragma once

#include <memory>
#include <vector>

#include "analysis/detect/model.hpp"
#include "analysis/detect/task.hpp"

namespace sulcus::detect {

/// How far a model's logits move when one channel is swapped for itself at another time, on excerpts of a few test
/// recordings. It does one channel of one excerpt at a time.
class Reliance {
 public:
  /// Both must outlive it.
  Reliance(const Task& task, const Model& model);

  void advance();
  [[nodiscard]] bool done() const { return waiting_.empty(); }
  /// A row for each channel: the mean absolute change. All zero if the recipe doesn't ask for it.
  [[nodiscard]] const Matrix& changes() const { return changes_; }

 private:
  void take_excerpt(const Series& series);

  const Task* task_;
  const Model* model_;
  std::vector<const Series*> waiting_;
  double excerpts_ = 0;
  std::unique_ptr<RowStream> stream_;
  Signals excerpt_;
  Signals elsewhere_;
  Matrix unchanged_;
  Index channel_ = 0;
  Matrix changes_;
};

}  // namespace sulcus::detect
