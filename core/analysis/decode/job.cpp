#include "analysis/job.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "analysis/decode/control_run.hpp"
#include "analysis/decode/merge.hpp"
#include "analysis/decode/saved.hpp"
#include "analysis/decode/summary.hpp"
#include "analysis/decode/wording.hpp"
#include "analysis/figures/figure_run.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

constexpr double seconds_per_figure = 0.005;
constexpr const char* drawing = "Drawing the figures";

using Variants = std::vector<Variant>;

void append(Results& results, const std::vector<std::vector<Block>>& figures) {
  for (const std::vector<Block>& blocks : figures) {
    results.blocks.insert(results.blocks.end(), blocks.begin(), blocks.end());
  }
}

void append(Results& results, const Results& more) {
  results.metrics.insert(results.metrics.end(), more.metrics.begin(), more.metrics.end());
  results.blocks.insert(results.blocks.end(), more.blocks.begin(), more.blocks.end());
}

Variants variants_with_rows(const Recipe& recipe, Dataset& data, std::vector<std::string>& lacking) {
  Variants kept;
  for (Variant& variant : recipe.variants(channel_count(data))) {
    if (has_rows(data, variant.settings)) {
      kept.push_back(std::move(variant));
    } else {
      lacking.push_back(join(variant.names, "."));
    }
  }
  if (kept.empty()) {
    throw recipe.settings().error("features",
                                  "The files are published wavelet energies, and none of them has the "
                                  "level and the duration that the recipe asks for.");
  }
  return kept;
}

class DecodeJob final : public Job {
 public:
  DecodeJob(const Recipe& recipe, Dataset& data)
      : recipe_(&recipe),
        data_(&data),
        variants_(variants_with_rows(recipe, data, lacking_)),
        sweep_(data, variants_, {Twist{}}),
        signal_(recipe.settings(), data, FigureRun::Misfit::becomes_note),
        signal_pace_{.guess = seconds_per_figure * static_cast<double>(data.sources().size() *
                                                                       recipe.settings().children("figures").size())} {
    const std::vector<std::string> names = recipe.settings().texts("featured");
    feature(std::ranges::max_element(variants_, {},
                                     [&](const Variant& variant) { return names_in_common(variant.names, names); }));
  }

  Progress advance() override {
    const Stopwatch watch;
    const std::string stage = work();
    spent_ += watch.seconds();
    double left = sweep_.seconds_left() + signal_pace_.seconds_left(signal_progress_.fraction);
    for (const ControlRun& control : controls_) {
      left += control.seconds_left();
    }
    const bool done = settled_ && signal_progress_.done && std::ranges::all_of(controls_, &ControlRun::done);
    fraction_ = done ? 1 : std::max(fraction_, spent_ / (spent_ + left + slice_seconds));
    return {.stage = stage, .fraction = fraction_, .done = done};
  }

  [[nodiscard]] Results results() const override {
    const std::vector<Outcome> outcomes = sweep_.outcomes();
    Results results = summarise(*recipe_, outcomes);
    const Results rest = beside_summary(successes(outcomes));
    const bool is_part = settled_ && !recipe_->settings().texts("only").empty();
    Json details = is_part ? details_for_merging(outcomes, pinned_, rest) : Json::object();
    details["featured"] = featured_->names;
    results.details = dump_json(details);
    append(results, pinned_);
    append(results, rest);
    return results;
  }

  [[nodiscard]] std::optional<Tensor> save() const override {
    return settled_ ? std::optional(write_model(fit_for_saving(specimen(featured_)))) : std::nullopt;
  }

 private:
  /// The figures of signals and features come after the first slice of fits, so that all show early in a long sweep.
  std::string work() {
    if (has_fitted_ && !signal_progress_.done) {
      const Stopwatch watch;
      while (!signal_progress_.done && watch.seconds() < slice_seconds) {
        signal_progress_ = signal_.advance();
      }
      signal_pace_.spent += watch.seconds();
      return drawing;
    }
    if (has_fitted_ && !sweep_.done() && inspected_variant_ != featured_) {
      inspect();
      return drawing;
    }
    if (!sweep_.done()) {
      const bool fits = sweep_.has_rows();
      sweep_.advance();
      has_fitted_ = fits || sweep_.done();
      return sweep_.stage();
    }
    if (!settled_) {
      settle_on_featured();
      inspect();
      settled_ = true;
      return drawing;
    }
    ControlRun& control = *std::ranges::find_if_not(controls_, &ControlRun::done);
    control.advance();
    return control.stage();
  }

  void feature(Variants::const_iterator variant) {
    if (featured_ == variant) {
      return;
    }
    featured_ = variant;
    controls_.clear();
    for (const Settings& control : recipe_->settings().children("controls")) {
      controls_.emplace_back(control, *variant, *data_);
    }
  }

  /// The variant that the recipe asks for may have failed.
  void settle_on_featured() {
    const std::vector<Outcome> scored = successes(sweep_.outcomes());
    if (scored.empty()) {
      throw recipe_->settings().error("model", sweep_.outcomes().front().failure);
    }
    feature(std::ranges::find(variants_, Sweep::of(*recipe_, scored).featured.names, &Variant::names));
  }

  void inspect() {
    if (std::exchange(inspected_variant_, featured_) == featured_) {
      return;
    }
    inspected_.clear();
    pinned_.clear();
    for (const Settings& figure : recipe_->settings().children("resultFigures")) {
      const bool is_pinned = figure.json().contains("of") && figure.has("of");
      const auto variant = is_pinned ? std::ranges::find(variants_, figure.texts("of"), &Variant::names) : featured_;
      std::vector<Block> blocks;
      if (result_figures()[figure].inspect != nullptr && variant != variants_.end()) {
        blocks = draw_or_explain(figure, variant);
      }
      (is_pinned ? pinned_ : inspected_).push_back(std::move(blocks));
    }
  }

  [[nodiscard]] std::vector<Block> draw_or_explain(const Settings& figure, Variants::const_iterator variant) const {
    try {
      return result_figures()[figure].inspect(specimen(variant), figure);
    } catch (const Error& error) {
      return {note(figure.type(), Section::results, result_figures().spec(figure.type()).title,
                   concat("This figure can't be drawn here. ", error.what()))};
    }
  }

  [[nodiscard]] Specimen specimen(Variants::const_iterator variant) const {
    const FeatureTable& table = sweep_.table(variant - variants_.begin());
    return {.variant = *variant, .table = table, .plan = make_plan(table, variant->settings), .data = *data_};
  }

  /// What depends on the featured variant at most.
  [[nodiscard]] Results beside_summary(const std::vector<Outcome>& scored) const {
    Results results;
    append(results, inspected_);
    append(results, signal_.results());
    for (const ControlRun& control : controls_) {
      if (settled_ && control.done()) {
        append(results, control.results(Sweep::of(*recipe_, scored)));
      }
    }
    std::set<std::string> remarks = sweep_.remarks();
    if (!lacking_.empty()) {
      remarks.insert(concat("The published features lack the level or the duration of ",
                            counted(lacking_.size(), "variant"), ": ", listed(lacking_), "."));
    }
    if (!remarks.empty()) {
      results.blocks.push_back(note("trials", Section::data, "About the trials",
                                    join(std::vector(remarks.begin(), remarks.end()), " "), Note::Tone::caution));
    }
    return results;
  }

  const Recipe* recipe_;
  Dataset* data_;
  std::vector<std::string> lacking_;
  Variants variants_;
  Evaluation sweep_;
  FigureRun signal_;
  Progress signal_progress_;
  Pace signal_pace_;
  bool has_fitted_ = false;
  Variants::const_iterator featured_ = variants_.end();
  Variants::const_iterator inspected_variant_ = variants_.end();
  /// Whether the sweep is done, and the featured variant is known for good.
  bool settled_ = false;
  /// The blocks of each figure that inspects the featured variant, and of each that names its own.
  std::vector<std::vector<Block>> inspected_;
  std::vector<std::vector<Block>> pinned_;
  std::vector<ControlRun> controls_;
  double spent_ = 0;
  double fraction_ = 0;
};

std::vector<Parameter> decode_parameters() {
  const Parameter controls_parameter{.name = "controls",
                                     .type = ValueType::components,
                                     .initial = "[]",
                                     .family = &controls(),
                                     .advanced = true,
                                     .help = "Checks of what the featured score rests on."};
  std::vector<Parameter> all;
  for (const std::vector<Parameter>& part : {row_parameters(),
                                             learner_parameters(),
                                             plan_parameters(),
                                             summary_parameters(),
                                             {controls_parameter, figures_parameter()}}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

const bool registered = kinds().add(
    {.name = "decode",
     .title = "Decode",
     .help = "Learns one label for each epoch, and tells how well that does on trials that it has not seen.",
     .parameters = decode_parameters()},
    [](const Recipe& recipe, Dataset& data, const Tensor* /*saved*/) -> std::unique_ptr<Job> {
      return std::make_unique<DecodeJob>(recipe, data);
    });

}  // namespace
}  // namespace sulcus
