#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/settings.hpp"
#include "ml/metrics.hpp"

namespace sulcus {

struct Estimate {
  double value = 0;
  /// Over the folds; NaN where there is only one.
  double deviation = 0;
};

struct SubjectScore {
  std::string subject;
  int correct = 0;
  int total = 0;

  [[nodiscard]] double accuracy() const { return static_cast<double>(correct) / total; }
};

/// How one variant did in one test, over all folds.
struct Score {
  /// Empty where the recipe has only one test.
  std::string test;
  Confusion confusion;
  /// By the names in a recipe's "measures". "accuracy" is always there.
  std::map<std::string, Estimate> measures;
  /// How many independent trials the score is worth.
  int trials = 0;
  /// How many epochs one gets right by always naming the commonest class (each subject's, for their own model).
  int majority = 0;
  std::vector<SubjectScore> subjects;
  /// For each row of the table in turn: a '1' or a '0' each time it was named rightly or wrongly, or '-' if never.
  std::string hits;
  /// Only with the measure "eer": false rejections at each of `false_acceptance_rates`, and the share of epochs
  /// whose class is among the first 1, 2, … guesses.
  std::vector<double> false_rejections;
  std::vector<double> within_rank;

  [[nodiscard]] double accuracy() const { return measures.at("accuracy").value; }
  [[nodiscard]] double baseline() const { return static_cast<double>(majority) / confusion.total(); }
  /// How much of an independent trial each prediction is.
  [[nodiscard]] double worth() const { return static_cast<double>(trials) / confusion.total(); }
  /// One over the number of classes where they are about equally common, and otherwise the baseline.
  [[nodiscard]] double chance() const;
  /// 95 % for the accuracy.
  [[nodiscard]] Interval interval() const;
  /// One-sided binomial, against `chance`.
  [[nodiscard]] double p_value() const;
};

/// All that is kept of a variant. A report's summary is made from these alone, so parts of a sweep can be merged.
struct Outcome {
  std::vector<std::string> names;
  std::vector<std::string> classes;
  /// For each test that had rows.
  std::vector<Score> scores;
  /// In how many fits the nested search chose each combination of settings.
  std::map<std::string, int> choices;
  /// Why it has no scores, where its steps or its model don't suit the data.
  std::string failure;

  /// Null if that test had no rows.
  [[nodiscard]] const Score* score(const std::string& test) const;
};

/// A variant's names, and then its test's if it has one, as a metric's key starts: "six.k9.imagined".
std::string key_of(const Outcome& outcome, const std::string& test = {});

const std::vector<double>& false_acceptance_rates();

Json to_json(std::span<const Outcome> outcomes);
/// From one item of that list.
Outcome outcome_from(const Json& value);

}  // namespace sulcus
