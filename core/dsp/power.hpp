#pragma once

#include <string>
#include <vector>

#include "base/context.hpp"
#include "data/features.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// In µV², with a row for each stretch and a column for each channel.
Matrix mean_squares(const Recording& recording, const Context& context);

/// Names the columns of `powers`, and takes their natural logarithm if asked. That of a flat signal is finite.
Features power_features(Matrix powers, const Header& header, std::vector<std::string> parts, bool logarithm);

}  // namespace sulcus
