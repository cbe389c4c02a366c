#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/detect/model.hpp"
#include "analysis/detect/outcome.hpp"
#include "analysis/detect/task.hpp"
#include "ml/alarms.hpp"

namespace sulcus::detect {

/// Scores a model on a task's test windows, by streaming the recordings through it as a headset would.
class Evaluation {
 public:
  /// Both must outlive it.
  Evaluation(const Task& task, const Model& model);

  void advance();
  [[nodiscard]] bool done() const { return current_ == series_.size(); }
  [[nodiscard]] double fraction() const;
  [[nodiscard]] std::string stage() const;
  /// All but the history and the reliance.
  [[nodiscard]] Outcome outcome() const;

 private:
  void push(const Series& series, Stretch stretch);
  void close_stretch(const Series& series);
  [[nodiscard]] Matrix scores(double area, const Detections& windows, const AlarmCount& alarms) const;

  const Task* task_;
  const Model* model_;
  std::vector<const Series*> series_;
  /// How far it has come: the recording, the stretch in it, and the samples of that.
  std::size_t current_ = 0;
  std::size_t stretch_ = 0;
  Index pushed_ = 0;
  Labelled recording_;
  std::unique_ptr<RowStream> stream_;
  Detections in_stretch_;
  std::map<std::string, Detections> by_subject_;
  std::vector<AlarmCount> by_target_;
  std::array<AlarmCount, trial_thresholds.size()> by_threshold_{};
  double minutes_ = 0;
};

}  // namespace sulcus::detect
