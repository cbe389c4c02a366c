#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/decode/plan.hpp"
#include "analysis/recipe.hpp"
#include "ml/pipeline.hpp"

namespace sulcus {

/// The keys of a recipe that say what is learned: "transforms", "model" and "search".
std::vector<Parameter> learner_parameters();

/// Checks an object that has "transforms" and "model".
Design design_from(const Json& value);

/// A design that a search may choose.
struct Candidate {
  Design design;
  /// Equal for equal transforms.
  std::string transforms_key;
  /// "model.k = 3"; empty without a search.
  std::string name;
};

/// A fit's rows after transforms that were fitted on its training rows. Models with the same transforms share them.
class PreparedFit {
 public:
  PreparedFit(const FeatureTable& table, const Plan& plan, const Fit& fit) : table_(&table), plan_(&plan), fit_(&fit) {}

  /// Fits the candidate's model, and scores the rows of each test.
  std::vector<Matrix> scores(const Candidate& candidate, Random random, const Context& context);
  /// How many rows of the first test each of these candidates gets right. They all have the same transforms.
  Indices count_correct(const std::vector<Candidate>& candidates, Random random, const Context& context);

 private:
  void prepare(const Candidate& candidate, const Context& context);

  const FeatureTable* table_;
  const Plan* plan_;
  const Fit* fit_;
  std::string transforms_key_;
  std::optional<TrainingSet> training_;
  std::vector<Features> tests_;
};

/// A variant's way from training rows to a model.
class Learner {
 public:
  explicit Learner(const Variant& variant);

  /// The candidate that does best in folds of the fit's own training rows, and of equals the first.
  [[nodiscard]] const Candidate& choose(const FeatureTable& table, const Plan& plan, const Fit& fit,
                                        const Context& context) const;
  /// Chooses, and then fits as it does in a plan's first fit.
  [[nodiscard]] Pipeline fit(const FeatureTable& table, const Plan& plan, const Fit& fit, const Context& context) const;
  /// The random numbers of one fit, which depend on nothing but the variant's name and the fit's place.
  [[nodiscard]] Random random(std::size_t fit) const { return random_.fork(fit); }
  /// Roughly how long a fit takes with its search, on the scale of `Classifier::cost`.
  [[nodiscard]] double cost() const;

 private:
  std::vector<Candidate> candidates_;
  int inner_folds_ = 0;
  Random random_;
};

}  // namespace sulcus
