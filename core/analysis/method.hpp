#pragma once

#include <vector>

#include "analysis/recipe.hpp"
#include "analysis/report.hpp"

namespace sulcus {

/// The methods paragraph, the citations and the flag for adaptation, written from the specs that the recipe names.
std::vector<Block> method_blocks(const Recipe& recipe);

}  // namespace sulcus
