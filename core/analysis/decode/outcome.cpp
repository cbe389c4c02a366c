#include "analysis/decode/outcome.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "ml/statistics.hpp"

namespace sulcus {
namespace {

/// JSON has null for NaN.
double number_from(const Json& value) {
  return value.is_null() ? std::numeric_limits<double>::quiet_NaN() : value.get<double>();
}

Json to_json(const Score& score) {
  Json measures = Json::object();
  for (const auto& [name, estimate] : score.measures) {
    measures[name] = {estimate.value, estimate.deviation};
  }
  Json subjects = Json::array();
  for (const auto& [subject, correct, total] : score.subjects) {
    subjects.push_back({subject, correct, total});
  }
  return {{"test", score.test},
          {"confusion", score.confusion.counts},
          {"measures", measures},
          {"trials", score.trials},
          {"majority", score.majority},
          {"subjects", subjects},
          {"hits", score.hits},
          {"falseRejections", score.false_rejections},
          {"withinRank", score.within_rank}};
}

Score score_from(const Json& value, int classes) {
  Score score{.test = value.at("test"),
              .confusion = {.classes = classes, .counts = value.at("confusion")},
              .trials = value.at("trials"),
              .majority = value.at("majority"),
              .hits = value.at("hits"),
              .false_rejections = value.at("falseRejections"),
              .within_rank = value.at("withinRank")};
  for (const auto& [name, estimate] : value.at("measures").items()) {
    score.measures[name] = {.value = number_from(estimate.at(0)), .deviation = number_from(estimate.at(1))};
  }
  for (const Json& subject : value.at("subjects")) {
    score.subjects.push_back({.subject = subject.at(0), .correct = subject.at(1), .total = subject.at(2)});
  }
  if (std::ssize(score.confusion.counts) != classes * classes || !score.measures.contains("accuracy") ||
      score.trials < 1 || score.trials > std::ssize(score.hits)) {
    throw Error(ErrorCode::bad_file, "A report's scores are damaged.");
  }
  return score;
}

}  // namespace

double Score::chance() const {
  // Cues drawn evenly rarely come out even. Beyond such luck, a model could beat even odds without any signal.
  constexpr double as_if_even = 0.2;
  int occurring = 0;
  for (int label = 0; label < confusion.classes; ++label) {
    occurring += static_cast<int>(confusion.support(label) > 0);
  }
  const double even = 1.0 / occurring;
  return binomial_tail(static_cast<int>(std::lround(baseline() * trials)), trials, even) > as_if_even ? even
                                                                                                      : baseline();
}

Interval Score::interval() const { return wilson_interval(accuracy(), trials); }

double Score::p_value() const {
  // Rounding down errs on the safe side where the trials count for less than their number.
  return binomial_tail(static_cast<int>((accuracy() * trials) + 1e-6), trials, chance());
}

const Score* Outcome::score(const std::string& test) const {
  const auto found = std::ranges::find(scores, test, &Score::test);
  return found == scores.end() ? nullptr : &*found;
}

std::string key_of(const Outcome& outcome, const std::string& test) {
  std::vector<std::string> parts = outcome.names;
  if (!test.empty()) {
    parts.push_back(test);
  }
  return join(parts, ".");
}

const std::vector<double>& false_acceptance_rates() {
  static const std::vector rates{0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5};
  return rates;
}

Json to_json(std::span<const Outcome> outcomes) {
  Json list = Json::array();
  for (const Outcome& outcome : outcomes) {
    Json scores = Json::array();
    for (const Score& score : outcome.scores) {
      scores.push_back(to_json(score));
    }
    list.push_back({{"names", outcome.names},
                    {"classes", outcome.classes},
                    {"scores", scores},
                    {"choices", outcome.choices},
                    {"failure", outcome.failure}});
  }
  return list;
}

Outcome outcome_from(const Json& value) {
  Outcome outcome{.names = value.at("names"),
                  .classes = value.at("classes"),
                  .choices = value.at("choices"),
                  .failure = value.at("failure")};
  for (const Json& score : value.at("scores")) {
    outcome.scores.push_back(score_from(score, static_cast<int>(outcome.classes.size())));
  }
  return outcome;
}

}  // namespace sulcus
