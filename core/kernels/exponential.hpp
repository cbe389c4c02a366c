#pragma once

#include <span>

#include "base/matrix.hpp"

namespace sulcus {

/// Replaces each x by eˣ, to two units in the last place. Below about 1e-308 it gives zero, and above 1e308
/// infinity. Eigen's converts doubles to integers, which WebAssembly does one at a time.
void exponentiate(Matrix& values);
/// The same in float32, where each x is above -87. Eigen's last bits would depend on where the values lie in memory.
void exponentiate(std::span<float> values);

}  // namespace sulcus
