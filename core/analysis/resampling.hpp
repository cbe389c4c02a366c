#pragma once

#include <span>
#include <vector>

#include "base/settings.hpp"

namespace sulcus {

/// The steps, for a recording that has to match others of this rate. It is resampled right after its channels are
/// chosen, so that its epochs get the very same times.
std::vector<Settings> with_resampling(std::span<const Settings> original, double rate);

}  // namespace sulcus
