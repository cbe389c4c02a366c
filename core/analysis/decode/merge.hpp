#pragma once

#include <span>
#include <vector>

#include "analysis/decode/outcome.hpp"
#include "analysis/report.hpp"

namespace sulcus {

/// What the report of a part of a sweep must carry for the request "decode/merge". Its results are those of
/// `summarise`, the blocks of each figure that is `pinned` to a variant, and the `rest`.
Json details_for_merging(std::span<const Outcome> outcomes, std::span<const std::vector<Block>> pinned,
                         const Results& rest);

}  // namespace sulcus
