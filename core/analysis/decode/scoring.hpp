#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/decode/outcome.hpp"
#include "analysis/decode/plan.hpp"

namespace sulcus {

/// The setting "measures".
Parameter measures_parameter();
/// For a measure that is a share or an area: "Average accuracy".
std::string title_of_measure(const std::string& name);

/// What is kept of one model's scores for one test's rows.
struct Answers {
  std::vector<int> predicted;
  /// Each of the rest is there only if a measure needs it.
  double auc = 0;
  double equal_error_rate = 0;
  std::vector<double> false_rejections;
  std::vector<int> ranks;
};

Answers answers_from(const Matrix& scores, std::span<const int> truth, std::span<const std::string> measures);

/// `answers` has a list for each fit of the plan, with an item for each of its tests. Null if no fit has that test.
std::optional<Score> score_of(const FeatureTable& table, const Plan& plan,
                              std::span<const std::vector<Answers>> answers, int test,
                              std::span<const std::string> measures);

}  // namespace sulcus
