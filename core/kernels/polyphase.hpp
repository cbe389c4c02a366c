#pragma once

#include <span>

#include "base/matrix.hpp"

namespace sulcus {

/// The number of taps in a phase is a multiple of this.
inline constexpr Index polyphase_step = 4;

/// Output m is row (m · down) mod up of `phases` times the inputs from (m · down) / up on, where up is the number of
/// rows.
void run_polyphase(const Signals& phases, Index down, const float* input, std::span<float> output);

}  // namespace sulcus
