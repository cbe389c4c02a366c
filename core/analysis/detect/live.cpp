#include "analysis/detect/live.hpp"

namespace sulcus::detect {

Live::Live(const Model& model, const Use& use, double threshold)
    : stream_(model.stream(use)),
      triggers_(stream_->width(), Trigger(threshold)),
      standing_(Eigen::RowVectorXf::Zero(stream_->width())),
      wait_(stream_->timing().first) {}

Answers Live::push(const SignalView& samples, const Context& context) {
  if (!samples.allFinite()) {
    throw Error(ErrorCode::mismatch, "A sample is not a number. Leave it out, and reset the detector at the gap.");
  }
  const Matrix logits = samples.cols() > 0 ? stream_->push(samples, context) : Matrix();
  Answers answers{.probabilities = RowMajor<float>(samples.cols(), standing_.size())};
  for (Index sample = 0, row = 0; sample < samples.cols(); ++sample, --wait_) {
    if (wait_ == 0) {
      for (Index target = 0; target < standing_.size(); ++target) {
        standing_[target] = static_cast<float>(probability_of(logits(row, target)));
        if (triggers_[target].fires(logits(row, target))) {
          answers.alarms.push_back({.target = target, .sample = sample});
        }
      }
      wait_ = stream_->timing().hop;
      ++row;
    }
    answers.probabilities.row(sample) = standing_;
  }
  return answers;
}

void Live::reset() {
  stream_->reset();
  for (Trigger& trigger : triggers_) {
    trigger.reset();
  }
  standing_.setZero();
  wait_ = stream_->timing().first;
}

}  // namespace sulcus::detect
