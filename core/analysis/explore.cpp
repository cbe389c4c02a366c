#include "analysis/figures/figure_run.hpp"
#include "analysis/job.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

class Exploration : public Job {
 public:
  Exploration(const Recipe& recipe, Dataset& data) : variants_(recipe.variants()), data_(&data) {
    if (data.sources().empty()) {
      throw Error(ErrorCode::mismatch, "These files hold features, but no signals to explore.");
    }
  }

  Progress advance() override {
    const Variant& variant = variants_.at(finished_);
    if (!run_) {
      run_.emplace(variant.settings, *data_, FigureRun::Misfit::fails);
    }
    Progress progress = run_->advance();
    progress.fraction = (finished_ + progress.fraction) / variants_.size();
    if (progress.done) {
      append(results_, run_->results(), join(variant.names, "."), join(variant.names, ", "));
      run_.reset();
      progress.done = ++finished_ == variants_.size();
    }
    return progress;
  }

  [[nodiscard]] Results results() const override { return results_; }

 private:
  std::vector<Variant> variants_;
  Dataset* data_;
  std::size_t finished_ = 0;
  std::optional<FigureRun> run_;
  Results results_;
};

Parameter spectra_by_default() {
  Parameter parameter = figures_parameter();
  parameter.initial = R"(["spectrum", "band-maps"])";
  return parameter;
}

const bool registered = kinds().add(
    {.name = "explore",
     .title = "Explore",
     .help = "Runs the steps on each recording, then describes the signals: spectra, averages, maps and contrasts.",
     .parameters = {spectra_by_default()}},
    [](const Recipe& recipe, Dataset& data, const Tensor* /*saved*/) -> std::unique_ptr<Job> {
      return std::make_unique<Exploration>(recipe, data);
    });

}  // namespace
}  // namespace sulcus
