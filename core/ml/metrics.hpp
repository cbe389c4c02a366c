#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace sulcus {

/// Each row's highest column, and of equals the first.
std::vector<int> predictions(const Matrix& scores);

/// How often each class was taken for each. A share whose denominator is zero counts as zero.
struct Confusion {
  int classes = 0;
  /// A row for each true class, and a column for each predicted one.
  std::vector<int> counts;

  static Confusion of(std::span<const int> truth, std::span<const int> predicted, int classes);

  [[nodiscard]] int count(int truth, int predicted) const { return counts[(truth * classes) + predicted]; }
  [[nodiscard]] int total() const;
  [[nodiscard]] int correct() const;
  [[nodiscard]] int support(int label) const;
  [[nodiscard]] int times_predicted(int label) const;

  /// Each of these takes one class against the rest.
  [[nodiscard]] double precision(int label) const;
  [[nodiscard]] double recall(int label) const;
  [[nodiscard]] double f1(int label) const;
  [[nodiscard]] double specificity(int label) const;
  [[nodiscard]] double accuracy(int label) const;
  /// The mean of one of them over the classes that occur.
  [[nodiscard]] double mean(double (Confusion::*measure)(int) const) const;
};

/// From (0, 0) to (1, 1), with a point for each distinct score. Empty unless there are positives and negatives.
struct Roc {
  std::vector<double> false_positive_rate;
  std::vector<double> true_positive_rate;
};

/// `positive` is non-zero for the scores that should be high.
Roc roc_curve(std::span<const double> scores, std::span<const std::uint8_t> positive);
/// The area under the curve. Like the two below, it is NaN for an empty curve.
double auc(const Roc& roc);
/// The least that the larger of the two error rates can be made.
double equal_error_rate(const Roc& roc);
/// The most that is found without passing the given share of false positives.
double true_positive_rate_at(const Roc& roc, double false_positive_rate);

/// For two classes the usual AUC, and for more the mean of each against the rest.
double auc(const Matrix& scores, std::span<const int> truth);
/// Takes every score as a claim that its row is of its column's class.
Roc verification_curve(const Matrix& scores, std::span<const int> truth);
/// How many classes come before each row's true one: 0 where the prediction is right.
std::vector<int> ranks_of_truth(const Matrix& scores, std::span<const int> truth);

}  // namespace sulcus
