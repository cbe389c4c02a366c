#pragma once

#include <vector>

#include "analysis/decode/outcome.hpp"
#include "analysis/recipe.hpp"
#include "analysis/report.hpp"

namespace sulcus {

/// The keys of a recipe that say what is reported: "measures", "featured" and "resultFigures".
std::vector<Parameter> summary_parameters();

/// Those that have scores.
std::vector<Outcome> successes(std::vector<Outcome> outcomes);

/// The metrics, the headline and every figure that can be made from outcomes alone.
Results summarise(const Recipe& recipe, const std::vector<Outcome>& outcomes);

}  // namespace sulcus
