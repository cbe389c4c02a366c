#include "analysis/decode/learner.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "ml/grid_search.hpp"
#include "ml/metrics.hpp"

namespace sulcus {
namespace {

constexpr std::size_t most_candidates = 10000;

const std::vector<Parameter>& design_parameters() {
  static const std::vector<Parameter> parameters{
      {.name = "transforms",
       .type = ValueType::components,
       .initial = "[]",
       .family = &transforms(),
       .help = "Scalers, spatial filters and the choice of electrodes, fitted on training rows alone."},
      {.name = "model",
       .type = ValueType::component,
       .initial = R"("logistic")",
       .family = &classifiers(),
       .help = "The classifier."}};
  return parameters;
}

struct Draft {
  Json design;
  std::vector<std::string> changes;
};

std::vector<Draft> vary(const std::vector<Draft>& drafts, const std::string& path, const Json& values,
                        const Settings& search) {
  if (!values.is_array() || values.empty() || !(path.starts_with("model") || path.starts_with("transforms"))) {
    throw search.error(
        "grid", concat(in_quotes(path), " must be a setting of the model or the transforms, with a list of values."),
        ErrorCode::bad_recipe);
  }
  if (drafts.size() * values.size() > most_candidates) {
    throw search.error("grid", concat("The grid has more than ", most_candidates, " points."), ErrorCode::limit);
  }
  std::vector<Draft> varied;
  for (const Draft& draft : drafts) {
    for (const Json& value : values) {
      Draft& copy = varied.emplace_back(draft);
      set_at(copy.design, path, value);
      copy.changes.push_back(concat(path, " = ", dump_json(value)));
    }
  }
  return varied;
}

std::vector<Candidate> candidates_of(const Settings& variant) {
  std::vector<Draft> drafts(1);
  drafts.front().design = {{"transforms", variant.json().at("transforms")}, {"model", variant.json().at("model")}};
  if (variant.has("search")) {
    const Settings search = variant.child("search");
    for (const auto& [path, values] : search.json().at("grid").items()) {
      drafts = vary(drafts, path, values, search);
    }
  }
  std::vector<Candidate> candidates;
  candidates.reserve(drafts.size());
  for (const Draft& draft : drafts) {
    candidates.push_back({.design = design_from(draft.design),
                          .transforms_key = dump_json(draft.design.at("transforms")),
                          .name = join(draft.changes, ", ")});
  }
  return candidates;
}

}  // namespace

std::vector<Parameter> learner_parameters() {
  std::vector<Parameter> parameters = design_parameters();
  parameters.push_back({.name = "search",
                        .type = ValueType::group,
                        .initial = "null",
                        .fields = {{.name = "grid",
                                    .type = ValueType::object,
                                    .help = R"(Values to try, by path: {"model.k": [3, 5]}.)"},
                                   {.name = "folds",
                                    .type = ValueType::integer,
                                    .initial = "5",
                                    .min = 2,
                                    .max = 100,
                                    .help = "The number of inner folds."}},
                        .advanced = true,
                        .help = "Chooses settings inside each fold, from its training rows alone."});
  return parameters;
}

Design design_from(const Json& value) {
  const Settings checked = Settings::check(value, design_parameters());
  return {.transforms = checked.children("transforms"), .model = checked.child("model")};
}

void PreparedFit::prepare(const Candidate& candidate, const Context& context) {
  if (candidate.transforms_key == transforms_key_) {
    return;
  }
  transforms_key_.clear();
  tests_.clear();
  training_ = training_set(*table_, *plan_, *fit_);
  const TransformChain chain = TransformChain::fit(*training_, candidate.design.transforms, context);
  for (const Fit::Test& test : fit_->tests) {
    tests_.push_back(chain.apply(table_->features_at(test.rows), context));
  }
  transforms_key_ = candidate.transforms_key;
}

Indices PreparedFit::count_correct(const std::vector<Candidate>& candidates, Random random, const Context& context) {
  prepare(candidates.front(), context);
  std::vector<Settings> models;
  std::ranges::transform(candidates, std::back_inserter(models),
                         [](const Candidate& each) { return each.design.model; });
  const Indices truth = values_at(plan_->labels, fit_->tests.front().rows);
  Indices correct(candidates.size());
  for (const Indices& group : work_groups(models)) {
    const std::vector<Matrix> scores =
        score_together(*training_, tests_.front(), values_at(models, group), random, context);
    for (std::size_t place = 0; place < group.size(); ++place) {
      correct[group[place]] = Confusion::of(truth, predictions(scores[place]), training_->classes()).correct();
    }
  }
  return correct;
}

std::vector<Matrix> PreparedFit::scores(const Candidate& candidate, Random random, const Context& context) {
  prepare(candidate, context);
  const Settings& settings = candidate.design.model;
  const auto model = classifiers()[settings].fit(*training_, settings, random, context);
  std::vector<Matrix> scores;
  scores.reserve(tests_.size());
  for (const Features& rows : tests_) {
    scores.push_back(model->scores(rows, context));
  }
  return scores;
}

Learner::Learner(const Variant& variant)
    : candidates_(candidates_of(variant.settings)),
      inner_folds_(variant.settings.has("search") ? variant.settings.child("search").integer("folds") : 0),
      random_(Random(variant.settings.integer("seed")).fork(join(variant.names, "."))) {}

const Candidate& Learner::choose(const FeatureTable& table, const Plan& plan, const Fit& fit,
                                 const Context& context) const {
  if (candidates_.size() == 1) {
    return candidates_.front();
  }
  std::map<std::string, Indices> by_transforms;
  for (const int index : indices_below(candidates_.size())) {
    by_transforms[candidates_[index].transforms_key].push_back(index);
  }
  const Plan inner = inner_plan(table, plan, fit, inner_folds_);
  std::vector<std::atomic<int>> correct(candidates_.size());
  context.parallel_for(std::ssize(inner.fits), [&](std::ptrdiff_t fold) {
    PreparedFit prepared(table, inner, inner.fits[fold]);
    for (const auto& [key, indices] : by_transforms) {
      const Indices counts = prepared.count_correct(values_at(candidates_, indices), random_.fork("search"), context);
      for (std::size_t place = 0; place < indices.size(); ++place) {
        correct[indices[place]] += counts[place];
      }
    }
  });
  return candidates_[std::max_element(correct.begin(), correct.end()) - correct.begin()];
}

Pipeline Learner::fit(const FeatureTable& table, const Plan& plan, const Fit& fit, const Context& context) const {
  return Pipeline::fit(training_set(table, plan, fit), choose(table, plan, fit, context).design, random(0), context);
}

double Learner::cost() const {
  double sum = 0;
  for (const Candidate& candidate : candidates_) {
    sum += classifiers()[candidate.design.model].cost;
  }
  return candidates_.size() == 1 ? sum : sum * inner_folds_;
}

}  // namespace sulcus
