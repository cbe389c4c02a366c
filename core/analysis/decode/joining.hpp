#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>

#include "analysis/decode/reduction.hpp"

namespace sulcus {

/// Lays recordings end to end, and applies the variant's adaptation. Adds to `remarks` what a reader should know.
FeatureTable join_rows(std::span<const std::shared_ptr<const Reduction>> reductions, const Settings& variant,
                       const Context& context, std::set<std::string>& remarks);

}  // namespace sulcus
