#pragma once

#include <span>
#include <string>

#include "analysis/decode/outcome.hpp"
#include "analysis/report.hpp"

namespace sulcus {

/// What the report of a part of a sweep must carry for the request "decode/merge". `beside_summary` is all of its
/// results that don't come from `summarise`.
std::string details_for_merging(std::span<const Outcome> outcomes, const Results& beside_summary);

}  // namespace sulcus
