#include "dsp/causal_bank.hpp"

#include <cmath>
#include <optional>

namespace sulcus {
namespace {

Cascade fading_mean(double samples) {
  const double kept = std::exp(-1 / samples);
  return {.gain = 1 - kept, .sections = {{.a1 = -kept}}};
}

struct Branch {
  BiquadFilter filter;
  /// Only an envelope has one.
  std::optional<BiquadFilter> smoother;

  Signals process(const SignalView& input, bool starting) {
    if (starting) {
      filter.settle(input.leftCols(1));
    }
    Signals output(input.rows(), input.cols());
    filter.process(input, output);
    if (smoother) {
      if (starting) {
        smoother->settle(Signals::Zero(input.rows(), 1));
      }
      output = output.array().square();
      smoother->process(output, output);
    }
    return output;
  }
};

class CausalBank : public RowStream {
 public:
  CausalBank(const BankDesign& design, Index channels) : channels_(channels), timing_{.hop = design.hop} {
    for (const Cascade& cascade : design.waves) {
      branches_.push_back({.filter = {cascade, channels}});
    }
    const Cascade smoothing = fading_mean(2 * static_cast<double>(design.hop));
    for (const Cascade& cascade : design.envelopes) {
      branches_.push_back({.filter = {cascade, channels}, .smoother = BiquadFilter(smoothing, channels)});
    }
  }

  [[nodiscard]] Timing timing() const override { return timing_; }
  [[nodiscard]] Index width() const override { return std::ssize(branches_) * channels_; }

  Matrix push(const SignalView& samples, const Context& context) override {
    const Index first = (timing_.hop - phase_) % timing_.hop;
    Matrix rows(Timing{first, timing_.hop}.rows_within(samples.cols()), width());
    const Signals referenced = branches_.back().smoother ? without_common_mode(samples) : Signals();
    context.parallel_for(std::ssize(branches_), [&](Index index) {
      Branch& branch = branches_[index];
      const Signals output = branch.process(branch.smoother ? SignalView(referenced) : samples, starting_);
      auto columns = rows.middleCols(index * channels_, channels_);
      for (Index row = 0; row < rows.rows(); ++row) {
        columns.row(row) = output.col(first + (row * timing_.hop)).cast<double>();
      }
      if (branch.smoother) {
        columns = columns.cwiseSqrt();
      }
    });
    phase_ = (phase_ + samples.cols()) % timing_.hop;
    starting_ = false;
    return rows;
  }

  void reset() override {
    phase_ = 0;
    starting_ = true;
  }

 private:
  Index channels_;
  Timing timing_;
  std::vector<Branch> branches_;
  Index phase_ = 0;
  bool starting_ = true;
};

}  // namespace

std::unique_ptr<RowStream> causal_bank(const BankDesign& design, Index channels) {
  return std::make_unique<CausalBank>(design, channels);
}

}  // namespace sulcus
