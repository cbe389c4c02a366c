#include "analysis/detect/variant_run.hpp"

namespace sulcus::detect {

VariantRun::VariantRun(const Task& task, const Tensors& state)
    : task_(&task),
      detector_(&detectors()[task.recipe().child("model")]),
      learner_(detector_->learn(task, Random(task.recipe().integer("seed")), state)) {}

void VariantRun::advance() {
  if (!learner_->done()) {
    learner_->advance();
  } else if (!evaluation_) {
    evaluation_.emplace(*task_, model_.emplace(model()));
  } else if (!evaluation_->done()) {
    evaluation_->advance();
  } else if (!reliance_) {
    reliance_.emplace(*task_, *model_);
  } else {
    reliance_->advance();
  }
}

double VariantRun::fraction() const {
  const double learning = detector_->learning_share;
  return evaluation_ ? learning + ((1 - learning) * evaluation_->fraction()) : learning * learner_->fraction();
}

std::string VariantRun::stage() const {
  if (reliance_) {
    return "Finding what the model relies on";
  }
  return evaluation_ ? evaluation_->stage() : learner_->stage();
}

Model VariantRun::model() const {
  Model model{.recipe = task_->recipe(), .layout = task_->layout(), .tensors = learner_->model()};
  for (const Series* series : task_->test()) {
    if (!series->trains) {
      model.held_out.push_back(series->header->name);
    }
  }
  return model;
}

Outcome VariantRun::outcome() const {
  Outcome outcome = evaluation_->outcome();
  outcome.history = learner_->history();
  outcome.reliance = reliance_->changes();
  return outcome;
}

}  // namespace sulcus::detect
