#include "analysis/detect/detector.hpp"
#include "analysis/detect/findings.hpp"

namespace sulcus::detect {

std::vector<Block> training_blocks(const Matrix& history, const std::string& label) {
  if (history.rows() == 0) {
    return {};
  }
  const auto column = [&](history::Column index) {
    return std::vector<double>(history.col(index).begin(), history.col(index).end());
  };
  Guide kept{.label = "kept", .vertical = true};
  for (Index check = 0; check < history.rows(); ++check) {
    kept.value = history(check, history::kept) > 0 ? history(check, history::step) : kept.value;
  }
  const bool validated = !std::isnan(history(0, history::validation_loss));
  const auto curves = [&](Axis y, history::Column training, history::Column validation) {
    Curves result{.x = {.label = "Step", .min = 0},
                  .y = std::move(y),
                  .series = {{.name = "training", .x = column(history::step), .y = column(training)}}};
    if (validated) {
      result.series.push_back({.name = "validation", .x = column(history::step), .y = column(validation)});
      result.guides.push_back(kept);
    }
    return result;
  };

  Curves accuracy =
      curves({.label = "Accuracy", .share = true}, history::training_accuracy, history::validation_accuracy);
  if (validated) {
    accuracy.guides.push_back({.label = "no event predicted", .value = history(0, history::validation_baseline)});
  }
  Curves area = curves({.label = "Mean AUC", .max = 1}, history::training_auc, history::validation_auc);
  area.guides.push_back({.label = "chance", .value = 0.5});
  const std::string whose = label.empty() ? "" : concat(" (", label, ")");
  return {{.id = "training-auc",
           .title = "AUC during training" + whose,
           .caption = "Training points are of the batches since the point before. Validation windows come from the end "
                      "of each training recording, and are never learned from.",
           .content = std::move(area)},
          {.id = "training-loss",
           .title = "Loss during training" + whose,
           .caption = "Where the validation loss rises while the training loss falls, the network is learning its "
                      "training windows by heart.",
           .content = curves({.label = "Binary cross-entropy"}, history::training_loss, history::validation_loss)},
          {.id = "training-accuracy",
           .title = "Accuracy during training" + whose,
           .caption = "Each output counts apart. Where events are rare, predicting none already scores high.",
           .content = std::move(accuracy)}};
}

}  // namespace sulcus::detect
