#pragma once

#include <memory>
#include <string>

#include "analysis/decode/control.hpp"
#include "analysis/decode/evaluation.hpp"

namespace sulcus {

/// One item of a recipe's "controls" under way. If it doesn't suit the data, it ends in a note that says why.
class ControlRun {
 public:
  ControlRun(Settings settings, const Variant& featured, Dataset& data);

  void advance();
  [[nodiscard]] bool done() const { return !evaluation_ || evaluation_->done(); }
  [[nodiscard]] double seconds_left() const { return done() ? 0 : evaluation_->seconds_left(); }
  [[nodiscard]] std::string stage() const;
  /// Once it is done. Its metrics' keys start with "controls" and its type.
  [[nodiscard]] Results results(const Sweep& sweep) const;

 private:
  template <class Work>
  void attempt(const Work& work);

  Settings settings_;
  std::unique_ptr<Evaluation> evaluation_;
  std::string failure_;
};

}  // namespace sulcus
