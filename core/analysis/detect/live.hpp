#pragma once

#include <memory>
#include <vector>

#include "analysis/detect/model.hpp"
#include "ml/alarms.hpp"

namespace sulcus::detect {

struct Alarm {
  Index target = 0;
  /// Among the samples of the push that raised it.
  Index sample = 0;
};

struct Answers {
  /// A row for each sample, and a column for each target.
  RowMajor<float> probabilities;
  std::vector<Alarm> alarms;
};

/// A model at work on samples as they come. Between two windows its last answer stands, and before the first it is 0.
class Live {
 public:
  Live(const Model& model, const Use& use, double threshold);

  /// `samples` has a row for each of the model's channels.
  Answers push(const SignalView& samples, const Context& context);
  /// Forgets the past, as after a gap.
  void reset();

 private:
  std::unique_ptr<RowStream> stream_;
  std::vector<Trigger> triggers_;
  Eigen::RowVectorXf standing_;
  /// The samples that come before the next answer.
  Index wait_;
};

}  // namespace sulcus::detect
