#include "ml/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "ml/model_support.hpp"
#include "ml/statistics.hpp"

namespace sulcus {
namespace {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

double share(double part, double whole) { return whole > 0 ? part / whole : 0; }

double auc_of_class(const Vector& scores, std::span<const int> truth, int label) {
  std::vector<std::uint8_t> positive(truth.size());
  std::ranges::transform(truth, positive.begin(), [&](int other) { return other == label; });
  return auc(roc_curve({scores.data(), truth.size()}, positive));
}

}  // namespace

std::vector<int> predictions(const Matrix& scores) {
  std::vector<int> result(scores.rows());
  for (Index row = 0; row < scores.rows(); ++row) {
    result[row] = best_class(scores, row);
  }
  return result;
}

Confusion Confusion::of(std::span<const int> truth, std::span<const int> predicted, int classes) {
  Confusion result{.classes = classes, .counts = std::vector<int>(classes * classes)};
  for (std::size_t row = 0; row < truth.size(); ++row) {
    ++result.counts[(truth[row] * classes) + predicted[row]];
  }
  return result;
}

int Confusion::total() const { return std::accumulate(counts.begin(), counts.end(), 0); }

int Confusion::correct() const {
  int sum = 0;
  for (int label = 0; label < classes; ++label) {
    sum += count(label, label);
  }
  return sum;
}

int Confusion::support(int label) const {
  const auto row = counts.begin() + (label * classes);
  return std::accumulate(row, row + classes, 0);
}

int Confusion::times_predicted(int label) const {
  int sum = 0;
  for (int truth = 0; truth < classes; ++truth) {
    sum += count(truth, label);
  }
  return sum;
}

double Confusion::precision(int label) const { return share(count(label, label), times_predicted(label)); }

double Confusion::recall(int label) const { return share(count(label, label), support(label)); }

double Confusion::f1(int label) const {
  return share(2 * count(label, label), support(label) + times_predicted(label));
}

double Confusion::specificity(int label) const {
  const int others = total() - support(label);
  return share(others - (times_predicted(label) - count(label, label)), others);
}

double Confusion::accuracy(int label) const {
  const int all = total();
  return share(all - support(label) - times_predicted(label) + (2 * count(label, label)), all);
}

double Confusion::mean(double (Confusion::*measure)(int) const) const {
  std::vector<double> values;
  for (int label = 0; label < classes; ++label) {
    if (support(label) > 0) {
      values.push_back((this->*measure)(label));
    }
  }
  return mean_of(values);
}

Roc roc_curve(std::span<const double> scores, std::span<const std::uint8_t> positive) {
  std::vector<double> positives;
  std::vector<double> negatives;
  for (std::size_t index = 0; index < scores.size(); ++index) {
    // NaN has no place in an order, so it counts as the lowest score.
    const double score = std::isnan(scores[index]) ? -std::numeric_limits<double>::infinity() : scores[index];
    (positive[index] != 0 ? positives : negatives).push_back(score);
  }
  if (positives.empty() || negatives.empty()) {
    return {};
  }
  std::ranges::sort(positives, std::greater{});
  std::ranges::sort(negatives, std::greater{});

  Roc roc{.false_positive_rate = {0}, .true_positive_rate = {0}};
  auto hit = positives.begin();
  auto alarm = negatives.begin();
  while (hit != positives.end() || alarm != negatives.end()) {
    const double threshold = alarm == negatives.end() || (hit != positives.end() && *hit > *alarm) ? *hit : *alarm;
    const auto is_below = [&](double score) { return score < threshold; };
    hit = std::find_if(hit, positives.end(), is_below);
    alarm = std::find_if(alarm, negatives.end(), is_below);
    roc.false_positive_rate.push_back(share(alarm - negatives.begin(), negatives.size()));
    roc.true_positive_rate.push_back(share(hit - positives.begin(), positives.size()));
  }
  return roc;
}

double auc(const Roc& roc) {
  const auto& [x, y] = roc;
  double area = x.empty() ? undefined : 0;
  for (std::size_t point = 1; point < x.size(); ++point) {
    area += (x[point] - x[point - 1]) * (y[point] + y[point - 1]) / 2;
  }
  return area;
}

double equal_error_rate(const Roc& roc) {
  const auto& [x, y] = roc;
  double least = x.empty() ? undefined : 1;
  for (std::size_t point = 0; point < x.size(); ++point) {
    least = std::min(least, std::max(x[point], 1 - y[point]));
  }
  return least;
}

double true_positive_rate_at(const Roc& roc, double false_positive_rate) {
  const auto& [x, y] = roc;
  const auto within = std::ranges::upper_bound(x, false_positive_rate) - x.begin();
  return within > 0 ? y[within - 1] : undefined;
}

double auc(const Matrix& scores, std::span<const int> truth) {
  if (scores.cols() == 2) {
    return auc_of_class(scores.col(1) - scores.col(0), truth, 1);
  }
  std::vector<double> areas(scores.cols());
  for (int label = 0; label < scores.cols(); ++label) {
    areas[label] = auc_of_class(scores.col(label), truth, label);
  }
  return mean_of(areas);
}

Roc verification_curve(const Matrix& scores, std::span<const int> truth) {
  std::vector<std::uint8_t> genuine(scores.size());
  for (Index row = 0; row < scores.rows(); ++row) {
    genuine[(row * scores.cols()) + truth[row]] = 1;
  }
  return roc_curve({scores.data(), genuine.size()}, genuine);
}

std::vector<int> ranks_of_truth(const Matrix& scores, std::span<const int> truth) {
  std::vector<int> ranks(truth.size());
  for (Index row = 0; row < scores.rows(); ++row) {
    const double own = scores(row, truth[row]);
    for (Index label = 0; label < scores.cols(); ++label) {
      ranks[row] += static_cast<int>(scores(row, label) > own || (scores(row, label) == own && label < truth[row]));
    }
  }
  return ranks;
}

}  // namespace sulcus
