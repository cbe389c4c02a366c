#pragma once

#include <map>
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
};

/// How one variant did in one test, over all folds.
struct Score {
  std::string test;
  Confusion confusion;
  /// By the names in a recipe's "measures". "accuracy" is always there.
  std::map<std::string, Estimate> measures;
  /// How many independent trials the score is worth.
  int trials = 0;
  /// How many epochs one gets right by always naming the commonest class (each subject's, for their own model).
  int majority = 0;
  std::vector<SubjectScore> subjects;
  /// A '1' for each tested epoch that was named correctly, and otherwise a '0'.
  std::string hits;
  /// Only with the measure "eer": false rejections at each of `false_acceptance_rates`, and the share of epochs
  /// whose class is among the first 1, 2, … guesses.
  std::vector<double> false_rejections;
  std::vector<double> within_rank;

  [[nodiscard]] double accuracy() const { return measures.at("accuracy").value; }
  [[nodiscard]] double baseline() const { return static_cast<double>(majority) / confusion.total(); }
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

  /// Null if that test had no rows.
  [[nodiscard]] const Score* score(const std::string& test) const;
};

const std::vector<double>& false_acceptance_rates();

Json to_json(const Outcome& outcome);
Outcome outcome_from(const Json& value);

}  // namespace sulcus
