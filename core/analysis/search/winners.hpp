#pragma once

#include <span>

#include "analysis/report.hpp"
#include "analysis/search/variant_search.hpp"

namespace sulcus {

/// Its details have the winners as "overrides", ready for a recipe whose variants have the same names.
Results report_winners(std::span<const SearchWinner> winners);

}  // namespace sulcus
