#include "analysis/decode/scoring.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "ml/statistics.hpp"

namespace sulcus {
namespace {

/// One fit's part in a test.
struct Part {
  const Fit* fit;
  const Indices* rows;
  const Answers* answers;
  Confusion confusion;
};

struct Measure {
  const char* name;
  const char* title;
  /// Either it is taken from the counts of all folds together, or it is the mean of each fold's value.
  double (*of_counts)(const Confusion&) = nullptr;
  double Answers::* of_fold = nullptr;
};

template <double (Confusion::*of_class)(int) const>
double over_classes(const Confusion& confusion) {
  return confusion.mean(of_class);
}

double share_correct(const Confusion& confusion) {
  return static_cast<double>(confusion.correct()) / confusion.total();
}

constexpr std::array known_measures{
    Measure{.name = "accuracy", .title = "Accuracy", .of_counts = share_correct},
    Measure{.name = "precision", .title = "Precision", .of_counts = over_classes<&Confusion::precision>},
    Measure{.name = "recall", .title = "Recall", .of_counts = over_classes<&Confusion::recall>},
    Measure{.name = "f1", .title = "F1", .of_counts = over_classes<&Confusion::f1>},
    Measure{.name = "sensitivity", .title = "Sensitivity", .of_counts = over_classes<&Confusion::recall>},
    Measure{.name = "specificity", .title = "Specificity", .of_counts = over_classes<&Confusion::specificity>},
    Measure{.name = "averageAccuracy", .title = "Average accuracy", .of_counts = over_classes<&Confusion::accuracy>},
    Measure{.name = "auc", .title = "AUC", .of_fold = &Answers::auc},
    Measure{.name = "eer", .title = "Equal error rate", .of_fold = &Answers::equal_error_rate}};

bool asks_for(std::span<const std::string> measures, std::string_view name) {
  return name == "accuracy" || std::ranges::find(measures, name) != measures.end();
}

Estimate estimate(const Measure& measure, std::span<const Part> parts, const Confusion& whole) {
  std::vector<double> values;
  for (const Part& part : parts) {
    values.push_back(measure.of_counts != nullptr ? measure.of_counts(part.confusion) : part.answers->*measure.of_fold);
  }
  return {.value = measure.of_counts != nullptr ? measure.of_counts(whole) : mean_of(values),
          .deviation = deviation_of(values)};
}

/// Folds that train on each other's test trials agree more than independent ones would, which can double the
/// variance of their mean. Such trials count half.
int independent_trials(const FeatureTable& table, std::span<const Part> parts) {
  std::vector<bool> tested(table.rows.size());
  for (const Part& part : parts) {
    for (const int row : *part.rows) {
      tested[table.rows[row].trial] = true;
    }
  }
  const bool reused = std::ranges::any_of(parts, [&](const Part& part) {
    return std::ranges::any_of(part.fit->train, [&](int row) { return tested[table.rows[row].trial]; });
  });
  const int count = static_cast<int>(std::count(tested.begin(), tested.end(), true));
  return reused ? (count + 1) / 2 : count;
}

int majority(const FeatureTable& table, const Plan& plan, std::span<const Part> parts) {
  std::map<int, Indices> counts;
  for (const Part& part : parts) {
    Indices& own = counts.try_emplace(part.fit->subject, table.classes.size()).first->second;
    for (const int row : *part.rows) {
      ++own[plan.labels[row]];
    }
  }
  int sum = 0;
  for (const auto& [subject, own] : counts) {
    sum += std::ranges::max(own);
  }
  return sum;
}

void add_hits(Score& score, const FeatureTable& table, const Plan& plan, std::span<const Part> parts) {
  for (const std::string& subject : table.subjects) {
    score.subjects.push_back({.subject = subject});
  }
  std::vector<std::string> hits(table.rows.size());
  for (const Part& part : parts) {
    for (std::size_t place = 0; place < part.rows->size(); ++place) {
      const int row = (*part.rows)[place];
      const bool hit = part.answers->predicted[place] == plan.labels[row];
      hits[row] += hit ? '1' : '0';
      score.subjects[table.rows[row].subject].correct += static_cast<int>(hit);
      ++score.subjects[table.rows[row].subject].total;
    }
  }
  for (const std::string& of_row : hits) {
    score.hits += of_row.empty() ? "-" : of_row;
  }
  std::erase_if(score.subjects, [](const SubjectScore& subject) { return subject.total == 0; });
}

void add_verification(Score& score, std::span<const Part> parts) {
  score.false_rejections.resize(false_acceptance_rates().size());
  score.within_rank.resize(score.confusion.classes);
  for (const Part& part : parts) {
    for (std::size_t point = 0; point < score.false_rejections.size(); ++point) {
      score.false_rejections[point] += part.answers->false_rejections[point] / static_cast<double>(parts.size());
    }
    for (const int rank : part.answers->ranks) {
      ++score.within_rank[rank];
    }
  }
  std::partial_sum(score.within_rank.begin(), score.within_rank.end(), score.within_rank.begin());
  for (double& count : score.within_rank) {
    count /= score.confusion.total();
  }
}

}  // namespace

Parameter measures_parameter() {
  Parameter parameter{.name = "measures",
                      .type = ValueType::texts,
                      .initial = R"(["accuracy", "correct", "auc"])",
                      .choices = {"correct", "confusion"},
                      .advanced = true,
                      .help = "What is reported of each variant."};
  for (const Measure& measure : known_measures) {
    parameter.choices.emplace_back(measure.name);
  }
  return parameter;
}

std::string title_of_measure(const std::string& name) {
  const auto found = std::ranges::find(known_measures, name, &Measure::name);
  return found == known_measures.end() ? name : found->title;
}

Answers answers_from(const Matrix& scores, std::span<const int> truth, std::span<const std::string> measures) {
  Answers answers{.predicted = predictions(scores)};
  if (asks_for(measures, "auc")) {
    answers.auc = auc(scores, truth);
  }
  if (asks_for(measures, "eer")) {
    const Roc curve = verification_curve(scores, truth);
    answers.equal_error_rate = equal_error_rate(curve);
    for (const double rate : false_acceptance_rates()) {
      answers.false_rejections.push_back(1 - true_positive_rate_at(curve, rate));
    }
    answers.ranks = ranks_of_truth(scores, truth);
  }
  return answers;
}

std::optional<Score> score_of(const FeatureTable& table, const Plan& plan,
                              std::span<const std::vector<Answers>> answers, int test,
                              std::span<const std::string> measures) {
  const int classes = static_cast<int>(table.classes.size());
  Confusion whole = Confusion::of({}, {}, classes);
  std::vector<Part> parts;
  for (std::size_t index = 0; index < plan.fits.size(); ++index) {
    const Fit& fit = plan.fits[index];
    const auto found = std::ranges::find(fit.tests, test, &Fit::Test::number);
    if (found != fit.tests.end()) {
      const Answers& given = answers[index][found - fit.tests.begin()];
      parts.push_back(
          {&fit, &found->rows, &given, Confusion::of(values_at(plan.labels, found->rows), given.predicted, classes)});
      std::ranges::transform(whole.counts, parts.back().confusion.counts, whole.counts.begin(), std::plus{});
    }
  }
  if (parts.empty()) {
    return {};
  }
  Score score{.confusion = whole, .trials = independent_trials(table, parts), .majority = majority(table, plan, parts)};
  for (const Measure& measure : known_measures) {
    if (asks_for(measures, measure.name)) {
      score.measures[measure.name] = estimate(measure, parts, whole);
    }
  }
  add_hits(score, table, plan, parts);
  if (asks_for(measures, "eer")) {
    add_verification(score, parts);
  }
  return score;
}

}  // namespace sulcus
