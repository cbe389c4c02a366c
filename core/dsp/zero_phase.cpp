#include "dsp/zero_phase.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sulcus {

namespace {

/// The last sample at which the impulse response is above a thousandth of its peak, sought in chunks as MNE does.
Index ringing_samples(const Cascade& cascade) {
  constexpr Index chunk = 1000;
  constexpr Index longest = 100 * chunk;
  BiquadFilter filter(cascade, 1);
  Signals response(1, chunk);
  float threshold = 0;
  Index last = 0;
  for (Index first = 0; first < longest; first += chunk) {
    response.setZero();
    response(0) = first == 0 ? 1 : 0;
    filter.process(response, response);
    threshold = std::max(threshold, 1e-3F * response.cwiseAbs().maxCoeff());
    for (Index sample = 0; sample < chunk; ++sample) {
      last = std::abs(response(sample)) > threshold ? first + sample : last;
    }
    if (last < first) {
      return last;
    }
  }
  return longest;
}

/// `count` columns from `first`, turned half a circle about the column `pivot`.
Signals reflected(const Eigen::Ref<const Signals>& signals, Index pivot, Index first, Index count) {
  return (-signals.middleCols(first, count).rowwise().reverse()).colwise() + (2 * signals.col(pivot));
}

}  // namespace

ZeroPhaseFilter::ZeroPhaseFilter(Cascade cascade) : cascade_(std::move(cascade)), ringing_(ringing_samples(cascade_)) {}

void ZeroPhaseFilter::apply(const Eigen::Ref<const Signals>& input, Eigen::Ref<Signals> output) const {
  if (input.size() == 0) {
    return;
  }
  const Index last = input.cols() - 1;
  const Index padding = std::min(ringing_, last);
  Signals before = reflected(input, 0, 1, padding);
  Signals after = reflected(input, last, last - padding, padding);

  BiquadFilter filter(cascade_, input.rows());
  filter.settle(padding > 0 ? Signals(before.leftCols(1)) : Signals(input.leftCols(1)));
  filter.process(before, before);
  filter.process(input, output);
  filter.process(after, after);

  filter.settle(padding > 0 ? Signals(after.rightCols(1)) : Signals(output.rightCols(1)));
  filter.process(after, after, BiquadFilter::Direction::backward);
  filter.process(output, output, BiquadFilter::Direction::backward);
}

}  // namespace sulcus
