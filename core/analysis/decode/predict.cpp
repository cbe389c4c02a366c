#include <nlohmann/json.hpp>

#include "analysis/decode/control.hpp"
#include "analysis/decode/gathering.hpp"
#include "analysis/decode/prediction_report.hpp"
#include "analysis/decode/saved.hpp"
#include "analysis/job.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

/// The model's own steps, but without their demands on labels, which new recordings need not have.
Variant for_new_recordings(const SavedModel& model, const Settings& request) {
  Json steps = model.variant.settings.json().at("steps");
  for (Json& step : steps) {
    if (step.at("type") == "epochs") {
      step["everyClass"] = false;
      if (request.has("events")) {
        step["classes"] = Json::array({{{"name", "unknown"}, {"events", request.texts("events")}}});
      }
    } else if (step.at("type") == "segments") {
      step["everyLabel"] = false;
    }
  }
  return changed(model.variant, "steps", steps);
}

class PredictJob final : public Job {
 public:
  PredictJob(const Recipe& recipe, Dataset& data, const Tensor& saved)
      : context_(&data.context()), model_(read_model(saved)), gathering_(data, model_.layout) {
    const Variant variant = for_new_recordings(model_, recipe.settings());
    if (!has_rows(data, variant.settings)) {
      throw Error(ErrorCode::mismatch, "The published features lack the model's level and duration.");
    }
    gathering_.want(variant.settings);
  }

  Progress advance() override {
    if (!gathering_.done()) {
      gathering_.advance();
      return {.stage = gathering_.stage(), .fraction = 0.9 * gathering_.fraction()};
    }
    const FeatureTable& table = *gathering_.table(0);
    if (table.features.values.cols() != model_.feature_count) {
      throw Error(ErrorCode::mismatch, concat("The recordings give ", table.features.values.cols(),
                                              " features, but the model takes ", model_.feature_count, "."));
    }
    Matrix scores(table.rows.size(), model_.classes.size());
    for (const Indices& rows : places_of_each(table.groups("subject"))) {
      const Matrix own = scores_for(table.subjects[table.rows[rows.front()].subject], table.features_at(rows));
      for (Index row = 0; row < own.rows(); ++row) {
        scores.row(rows[row]) = own.row(row);
      }
    }
    results_ = prediction_report(model_, table, scores, gathering_.remarks());
    return {.stage = "Predicting", .fraction = 1, .done = true};
  }

  [[nodiscard]] Results results() const override { return results_; }

 private:
  /// From the subject's own pipeline, or else the sum over all.
  [[nodiscard]] Matrix scores_for(const std::string& subject, const Features& rows) const {
    Matrix sum = Matrix::Zero(rows.values.rows(), std::ssize(model_.classes));
    for (const auto& [owner, pipeline] : model_.pipelines) {
      if (owner == subject || !model_.pipelines.contains(subject)) {
        const Matrix scores = pipeline.scores(rows, *context_);
        if (scores.cols() != sum.cols()) {
          throw Error(ErrorCode::bad_file, "The model is damaged.");
        }
        sum += scores;
      }
    }
    return sum;
  }

  const Context* context_;
  SavedModel model_;
  Gathering gathering_;
  Results results_;
};

std::unique_ptr<Job> start(const Recipe& recipe, Dataset& data, const Tensor* saved) {
  if (saved == nullptr) {
    throw Error(ErrorCode::missing_file, "Predicting needs a saved model: use sulcus predict MODEL PATH.");
  }
  return std::make_unique<PredictJob>(recipe, data, *saved);
}

const bool registered = kinds().add(
    {.name = "predict",
     .title = "Predict",
     .help = "Applies a saved decoder to new recordings.",
     .method = "A saved model was applied, after the steps and features that it was trained with.",
     .parameters = {{.name = "events",
                     .type = ValueType::events,
                     .initial = "null",
                     .help =
                         "The events to cut epochs around, where they are not those that the model was trained on."}}},
    start);

}  // namespace
}  // namespace sulcus
