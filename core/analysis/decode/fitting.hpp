#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/decode/learner.hpp"
#include "analysis/decode/outcome.hpp"
#include "analysis/decode/scoring.hpp"

namespace sulcus {

/// Fits and scores each variant under each twist, a slice at a time, with the cheap models first.
class Fitting {
 public:
  Fitting(const std::vector<Variant>& variants, std::vector<Twist> twists);

  /// Takes each variant's table, before the first `advance`. Those for which `table_of` throws have failed.
  void start(const std::function<std::shared_ptr<const FeatureTable>(int variant)>& table_of);
  void advance(const Context& context);
  [[nodiscard]] bool done() const { return finished_ == outcomes_.size(); }
  [[nodiscard]] double fraction() const { return cost_done_ / cost_; }
  /// Of one fit for each variant and twist, on the scale of `Classifier::cost`.
  [[nodiscard]] double cost() const { return cost_; }
  [[nodiscard]] std::string stage() const;

  /// Those that have finished, by variant and then by twist.
  [[nodiscard]] std::vector<Outcome> outcomes() const;
  [[nodiscard]] const std::set<std::string>& remarks() const { return remarks_; }

 private:
  struct Entrant {
    Variant variant;
    Learner learner;
    std::vector<std::string> measures;
    std::vector<std::string> tests;
    std::shared_ptr<const FeatureTable> table;
  };
  /// What one variant gave in each fit.
  struct Record {
    std::vector<std::vector<Answers>> answers;
    std::vector<std::string> choices;
    std::vector<std::string> failures;
  };
  /// Variants that share their folds, under one twist.
  struct Batch {
    Indices entrants;
    std::size_t twist = 0;
    Plan plan;
    std::vector<Record> records;
    std::size_t fits_left = 0;
  };
  struct Task {
    Batch* batch = nullptr;
    std::size_t fit = 0;
    bool done = false;
  };

  void fail(int entrant, const std::string& cause);
  void open_batches(const Context& context);
  void open(Batch& batch);
  void run(const Task& task, const Context& context) const;
  void close(const Batch& batch);

  std::vector<Entrant> entrants_;
  std::vector<Twist> twists_;
  std::vector<Indices> teams_;
  std::size_t opened_ = 0;
  std::list<Batch> batches_;
  std::vector<Task> tasks_;
  std::vector<std::optional<Outcome>> outcomes_;
  std::size_t finished_ = 0;
  std::set<std::string> remarks_;
  double cost_ = 0;
  double cost_done_ = 0;
};

}  // namespace sulcus
