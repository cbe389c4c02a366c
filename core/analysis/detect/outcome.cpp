#include "analysis/detect/outcome.hpp"

#include "analysis/detect/detector.hpp"
#include "analysis/detect/task.hpp"
#include "ml/model_support.hpp"

namespace sulcus::detect {

double Outcome::relative_accuracy() const {
  return ((*this)[score::accuracy] - (*this)[score::baseline]) / (1 - (*this)[score::baseline]);
}

double Outcome::validation_auc() const {
  for (Index check = history.rows() - 1; check >= 0; --check) {
    if (history(check, history::kept) > 0) {
      return history(check, history::validation_auc);
    }
  }
  return std::nan("");
}

Tensors Outcome::save() const {
  return {{"history", to_tensor(history)},      {"overall", to_tensor(overall)}, {"byTarget", to_tensor(by_target)},
          {"bySubject", to_tensor(by_subject)}, {"roc", to_tensor(roc)},         {"tradeOff", to_tensor(trade_off)},
          {"reliance", to_tensor(reliance)}};
}

Outcome Outcome::load(const Tensors& tensors, const Task& task) {
  const auto matrix = [&](const std::string& name, Index rows, Index columns) {
    Matrix values = as_matrix(tensor_named(tensors, name));
    require_intact((rows == any_size || values.rows() == rows) && values.cols() == columns);
    return values;
  };
  const Index targets = task.layout().target_count();
  return {.history = matrix("history", any_size, history::columns),
          .overall = matrix("overall", 1, score::columns),
          .by_target = matrix("byTarget", targets, score::columns),
          .by_subject = matrix("bySubject", std::ssize(subjects_of(task.test())), 1),
          .roc = matrix("roc", targets, roc_points),
          .trade_off = matrix("tradeOff", std::ssize(trial_thresholds), 2),
          .reliance = matrix("reliance", task.layout().channel_count(), 1)};
}

}  // namespace sulcus::detect
