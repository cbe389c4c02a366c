#include "kernels/polyphase.hpp"

#include <xsimd/xsimd.hpp>

namespace sulcus {

void run_polyphase(const Signals& phases, Index down, const float* input, std::span<float> output) {
  using Floats = xsimd::make_sized_batch_t<float, polyphase_step>;
  const Index up = phases.rows();
  const Index length = phases.cols();
  const Index whole_steps = down / up;
  const Index phase_step = down % up;
  const float* table = phases.data();
  Index phase = 0;
  for (float& value : output) {
    const float* taps = table + (phase * length);
    Floats sums(0.0F);
    for (Index tap = 0; tap < length; tap += polyphase_step) {
      sums += Floats::load_unaligned(taps + tap) * Floats::load_unaligned(input + tap);
    }
    value = xsimd::reduce_add(sums);
    input += whole_steps;
    phase += phase_step;
    if (phase >= up) {
      phase -= up;
      ++input;
    }
  }
}

}  // namespace sulcus
