#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "analysis/decode/fitting.hpp"
#include "analysis/decode/gathering.hpp"
#include "analysis/pace.hpp"

namespace sulcus {

/// Takes variants from recordings to outcomes: it gathers their rows, and then fits them under each twist.
class Evaluation {
 public:
  Evaluation(Dataset& data, const std::vector<Variant>& variants, std::vector<Twist> twists);

  void advance();
  [[nodiscard]] bool has_rows() const { return gathering_.done(); }
  [[nodiscard]] bool done() const { return fitting_.done(); }
  [[nodiscard]] std::string stage() const { return has_rows() ? fitting_.stage() : gathering_.stage(); }
  [[nodiscard]] double seconds_left() const;

  [[nodiscard]] const FeatureTable& table(std::size_t variant) const { return *gathering_.table(tables_[variant]); }
  [[nodiscard]] std::vector<Outcome> outcomes() const { return fitting_.outcomes(); }
  [[nodiscard]] std::set<std::string> remarks() const;

 private:
  const Context* context_;
  Gathering gathering_;
  Fitting fitting_;
  Indices tables_;
  Pace reading_pace_;
  Pace fitting_pace_;
};

}  // namespace sulcus
