#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "analysis/decode/table.hpp"
#include "base/random.hpp"
#include "base/settings.hpp"

namespace sulcus {

/// How a control departs from the recipe's own evaluation.
struct Twist {
  /// Above zero, the labels are shuffled, differently for each number.
  int permutation = 0;
  double training_share = 1;
  /// Splits epoch by epoch, with no regard to trials or overlap.
  bool leaky = false;

  bool operator==(const Twist&) const = default;
};

/// The rows that one model learns from and is tested on.
struct Fit {
  struct Test {
    /// A place in `test_names`.
    int number = 0;
    Indices rows;
  };
  Indices train;
  /// Other subjects' rows, which train too.
  Indices borrowed;
  std::vector<Test> tests;
  /// Whose model it is, or -1 where it is everyone's.
  int subject = -1;
};

struct Plan {
  /// The table's, unless they were shuffled.
  std::vector<int> labels;
  std::vector<Fit> fits;
  /// What a reader should know of how these recordings were split.
  std::set<std::string> remarks;
};

/// The keys of a recipe that say what trains and what tests: "splits" and "scope".
std::vector<Parameter> plan_parameters();

/// Each split's name, followed by those of its further tests.
std::vector<std::string> test_names(const Settings& variant);

/// No fit trains on a trial that it tests, or on an epoch that overlaps one. Throws if there are too few trials.
Plan make_plan(const FeatureTable& table, const Settings& variant, const Twist& twist = {});

/// Stratified folds of a fit's training rows, for choosing settings without its test rows.
Plan inner_plan(const FeatureTable& table, const Plan& plan, const Fit& fit, int folds);

/// Those that train in any of the fits, in order.
Indices rows_that_train(const FeatureTable& table, std::span<const Fit> fits);

/// Its groups are the subjects. Group 0 is the one whose model it is, and so is empty in a pooled model.
TrainingSet training_set(const FeatureTable& table, const Plan& plan, const Fit& fit);

}  // namespace sulcus
