#include "kernels/polyphase.hpp"

#include <array>

#include "kernels/quad.hpp"

namespace sulcus {
namespace {

constexpr Index outputs_at_once = 4;

/// Outputs that lie `up` apart have the same taps, and their inputs lie `down` apart.
template <Index Count>
void filter_outputs(const float* taps, Index length, const float* input, Index down, float* output, Index up) {
  std::array<Quad, outputs_at_once> sums{0.0F, 0.0F, 0.0F, 0.0F};
  for (Index tap = 0; tap < length; tap += polyphase_step) {
    const Quad weights = load_quad(taps + tap);
    for (Index index = 0; index < Count; ++index) {
      sums[index] += weights * load_quad(input + (index * down) + tap);
    }
  }
  xsimd::transpose(sums.data(), sums.data() + outputs_at_once);
  std::array<float, outputs_at_once> totals{};
  store_quad(totals.data(), (sums[0] + sums[1]) + (sums[2] + sums[3]));
  for (Index index = 0; index < Count; ++index) {
    output[index * up] = totals[index];
  }
}

/// The next `outputs`, each with those at its place in the following `Count` - 1 periods.
template <Index Count>
void filter_periods(const Signals& phases, Index down, const float* input, float* output, Index outputs) {
  const Index up = phases.rows();
  const Index length = phases.cols();
  const Index whole_steps = down / up;
  const Index phase_step = down % up;
  for (Index index = 0, phase = 0; index < outputs; ++index) {
    filter_outputs<Count>(phases.data() + (phase * length), length, input, down, output + index, up);
    phase += phase_step;
    input += whole_steps + (phase >= up ? 1 : 0);
    phase -= phase >= up ? up : 0;
  }
}

}  // namespace

void run_polyphase(const Signals& phases, Index down, const float* input, std::span<float> output) {
  const Index up = phases.rows();
  Index done = 0;
  for (; done + (outputs_at_once * up) <= std::ssize(output); done += outputs_at_once * up) {
    filter_periods<outputs_at_once>(phases, down, input, output.data() + done, up);
    input += outputs_at_once * down;
  }
  filter_periods<1>(phases, down, input, output.data() + done, std::ssize(output) - done);
}

}  // namespace sulcus
