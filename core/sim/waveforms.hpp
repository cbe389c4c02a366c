#pragma once

#include "base/matrix.hpp"
#include "base/random.hpp"

// Each row has a root mean square of 1.
namespace sulcus {

Signals white_noise(Index rows, Index samples, Random random);
/// Its power falls as 1/f to the `exponent`, which lies between 0 and 2.
Signals pink_noise(Index rows, Index samples, double rate, double exponent, const Random& random);
/// Waxes and wanes, as noise in a narrow band does.
Signals rhythm(Index samples, double rate, double frequency, double bandwidth, const Random& random);

}  // namespace sulcus
