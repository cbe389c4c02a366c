#include "analysis/detect/job.hpp"

#include <algorithm>

#include "analysis/detect/findings.hpp"
#include "analysis/detect/variant_run.hpp"
#include "ml/tensor_groups.hpp"

namespace sulcus::detect {
namespace {

std::string outcome_prefix(std::size_t variant) { return concat("run.outcome.", variant, "."); }

void add_metrics(Results& results, const Finding& finding) {
  const std::string prefix = finding.names.empty() ? "" : join(finding.names, ".") + ".";
  const Outcome& outcome = finding.outcome;
  results.metrics.insert(results.metrics.end(), {{prefix + "auc", outcome[score::auc]},
                                                 {prefix + "accuracy", outcome[score::accuracy]},
                                                 {prefix + "baseline", outcome[score::baseline]},
                                                 {prefix + "relativeAccuracy", outcome.relative_accuracy()},
                                                 {prefix + "hits", outcome[score::hit_share]},
                                                 {prefix + "falseAlarmsPerMinute", outcome[score::false_alarm_rate]},
                                                 {prefix + "delay", outcome[score::delay]}});
  for (Index target = 0; target < outcome.by_target.rows(); ++target) {
    results.metrics.emplace_back(concat(prefix, "event.", finding.task.layout().targets[target].name, ".auc"),
                                 outcome.by_target(target, score::auc));
  }
}

void add_blocks(Results& results, const std::vector<Block>& blocks) {
  results.blocks.insert(results.blocks.end(), blocks.begin(), blocks.end());
}

class DetectJob : public Job {
 public:
  DetectJob(const Recipe& recipe, Dataset& data, const Tensor* saved)
      : recipe_(&recipe), data_(&data), searching_(recipe.settings().has("search")) {
    if (searching_ && std::ranges::count(recipe.axes(), recipe.settings().text("search"), &SweepAxis::name) == 0) {
      throw recipe.settings().error("search", R"("search" must name an axis of "variants".)", ErrorCode::bad_recipe);
    }
    if (saved != nullptr) {
      saved_ = read_safetensors(*saved);
      leader_model_ = read_model(saved_);
      require_same("sweep", recipe.settings().dump(), "another recipe or other settings");
    }
  }

  Progress advance() override {
    if (surveyed_ < data_->sources().size()) {
      return survey(*data_->sources()[surveyed_++]);
    }
    if (findings_.empty()) {
      plan();
    } else if (!run_) {
      run_.emplace(findings_[finished_].task, tensors_under(saved_.tensors, "run.learner."));
      saved_ = {};
    } else if (!run_->done()) {
      run_->advance();
    } else {
      finish(run_->outcome());
    }
    return progress();
  }

  [[nodiscard]] Results results() const override {
    const auto finished = std::span(findings_).first(finished_);
    Results results;
    if (finished_ > 0) {
      results =
          searching_ ? search_results(*recipe_, finished) : Results{.blocks = {headline_block(finished[leader_])}};
    }
    if (finished_ > 1) {
      add_blocks(results, comparison_blocks(finished));
    }
    if (run_) {
      add_blocks(results, training_blocks(run_->learner().history(), findings_[finished_].label()));
    } else if (finished_ > 0) {
      add_blocks(results, training_blocks(finished[leader_].outcome.history, finished[leader_].label()));
    }
    if (finished_ > 0) {
      add_blocks(results, test_blocks(finished[leader_]));
    }
    for (const Finding& finding : finished) {
      add_metrics(results, finding);
    }
    if (!findings_.empty() && !findings_[leader_].task.remarks().empty()) {
      const std::string text = "Left out: " + join(findings_[leader_].task.remarks(), " ");
      results.blocks.push_back({.id = "unused", .section = Section::data, .content = Note{Note::Tone::caution, text}});
    }
    return results;
  }

  /// The model stands at the top of the file, under PyTorch's names, and what only resuming needs under "run.".
  [[nodiscard]] std::optional<Tensor> save() const override {
    const bool resuming = !run_ && !saved_.tensors.empty();
    if (resuming) {
      return write_safetensors(saved_);
    }
    if (finished_ == 0 && !run_) {
      return {};
    }
    Safetensors file = to_safetensors(finished_ > 0 ? *leader_model_ : run_->model());
    if (file.tensors.empty()) {
      return {};
    }
    file.metadata["sweep"] = recipe_->settings().dump();
    file.metadata["data"] = data_signature();
    for (std::size_t index = 0; index < finished_; ++index) {
      add_tensors(file.tensors, outcome_prefix(index), findings_[index].outcome.save());
    }
    if (run_) {
      add_tensors(file.tensors, "run.learner.", run_->learner().state());
    }
    return write_safetensors(file);
  }

 private:
  Progress survey(const Source& source) {
    if (const std::shared_ptr<const Reader> reader = data_->open(source)) {
      survey_.push_back({&source, reader->header()});
    }
    return {.stage = "Finding the events"};
  }

  void plan() {
    for (const Variant& variant : recipe_->variants()) {
      findings_.push_back({.names = variant.names, .task = Task(variant.settings, survey_, *data_)});
    }
    if (saved_.tensors.empty()) {
      return;
    }
    require_same("data", data_signature(), "other recordings");
    while (finished_ < findings_.size()) {
      const Tensors outcome = tensors_under(saved_.tensors, outcome_prefix(finished_));
      if (outcome.empty()) {
        break;
      }
      finish(Outcome::load(outcome, findings_[finished_].task));
    }
  }

  /// The leader's model is the one that is saved and shown: in a search the best on validation, and else the last.
  void finish(Outcome outcome) {
    findings_[finished_].outcome = std::move(outcome);
    if (!searching_ || !(findings_[finished_].outcome.validation_auc() < findings_[leader_].outcome.validation_auc())) {
      leader_ = finished_;
      if (run_) {
        leader_model_ = run_->model();
      }
    }
    ++finished_;
    run_.reset();
  }

  [[nodiscard]] Progress progress() const {
    if (finished_ == findings_.size()) {
      return {.stage = "Done", .fraction = 1, .done = true};
    }
    const std::string label = findings_[finished_].label();
    const double variants = static_cast<double>(finished_) + (run_ ? run_->fraction() : 0);
    return {.stage = concat(label, label.empty() ? "" : ": ", run_ ? run_->stage() : "Preparing"),
            .fraction = variants / static_cast<double>(findings_.size())};
  }

  [[nodiscard]] std::string data_signature() const {
    std::string signature;
    for (const Surveyed& one : survey_) {
      signature +=
          concat(one.header.name, " ", one.source->files.front().bytes->size(), " ", one.header.events.size(), "\n");
    }
    return signature;
  }

  void require_same(const std::string& entry, const std::string& expected, const char* difference) {
    if (saved_.metadata[entry] != expected) {
      throw Error(ErrorCode::mismatch, concat("The checkpoint is of ", difference,
                                              ". Resume it as it was started, or start afresh without it."));
    }
  }

  const Recipe* recipe_;
  Dataset* data_;
  bool searching_;
  /// The checkpoint to resume from, until its run has started again.
  Safetensors saved_;
  std::size_t surveyed_ = 0;
  std::vector<Surveyed> survey_;
  std::vector<Finding> findings_;
  std::size_t finished_ = 0;
  std::optional<VariantRun> run_;
  std::size_t leader_ = 0;
  std::optional<Model> leader_model_;
};

}  // namespace

std::unique_ptr<Job> start_job(const Recipe& recipe, Dataset& data, const Tensor* saved) {
  return std::make_unique<DetectJob>(recipe, data, saved);
}

}  // namespace sulcus::detect
