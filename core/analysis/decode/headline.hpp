#pragma once

#include <vector>

#include "analysis/decode/figure.hpp"

namespace sulcus {

/// The featured score in plain words, with what it proves, and then the best variant's if that is another.
std::vector<Block> headline(const Sweep& sweep);

}  // namespace sulcus
