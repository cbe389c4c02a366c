#include "analysis/decode/merge.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "analysis/decode/figure.hpp"
#include "analysis/decode/summary.hpp"
#include "analysis/method.hpp"
#include "analysis/request.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

using Names = std::vector<std::string>;

struct Parts {
  std::set<Names> covered;
  std::map<Names, Outcome> outcomes;
  /// The first part that has each outcome.
  std::map<Names, std::size_t> holders;
};

Names ids_of(const std::vector<Block>& blocks) {
  Names ids(blocks.size());
  std::ranges::transform(blocks, ids.begin(), &Block::id);
  return ids;
}

Parts read_parts(const Json& parts) {
  Parts read;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    for (const Variant& variant : Recipe(parts.at(index).at("recipe")).variants()) {
      read.covered.insert(variant.names);
    }
    for (const Json& value : parts.at(index).at("details").at("outcomes")) {
      const Outcome outcome = outcome_from(value);
      read.outcomes.emplace(outcome.names, outcome);
      read.holders.emplace(outcome.names, index);
    }
  }
  return read;
}

/// The recipe with the narrowest "only" that keeps all that the parts cover.
Recipe covering(Json recipe, const std::set<Names>& covered) {
  Names only;
  const std::vector<SweepAxis> axes = Recipe(recipe).axes();
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    Names used = axes[axis].options;
    std::erase_if(used, [&](const std::string& option) {
      return std::ranges::none_of(covered, [&](const Names& names) { return names.at(axis) == option; });
    });
    if (used.size() < axes[axis].options.size()) {
      only.insert(only.end(), used.begin(), used.end());
    }
  }
  recipe["only"] = only;
  return Recipe(recipe);
}

std::vector<Outcome> in_order(const Recipe& recipe, const Parts& parts) {
  std::vector<Outcome> outcomes;
  Names missing;
  for (const Variant& variant : recipe.variants()) {
    if (!parts.covered.contains(variant.names)) {
      missing.push_back(join(variant.names, "."));
    } else if (parts.outcomes.contains(variant.names)) {
      outcomes.push_back(parts.outcomes.at(variant.names));
    }
  }
  if (!missing.empty()) {
    throw Error(ErrorCode::mismatch, concat("No report holds ", listed(missing), ". Run those too, and merge again."));
  }
  return outcomes;
}

Json merged(const Json& reports) {
  const Parts parts = read_parts(reports);
  const Recipe recipe = covering(reports.at(0).at("recipe"), parts.covered);
  const std::vector<Outcome> outcomes = in_order(recipe, parts);
  const std::vector<Outcome> scored = successes(outcomes);
  if (scored.empty()) {
    throw Error(ErrorCode::bad_file, "The reports hold no scores.");
  }
  // The part that holds the featured variant has featured it too, so its other figures and its controls stand.
  const std::size_t leader = parts.holders.at(Sweep::of(recipe, scored).featured.names);
  Results results = summarise(recipe, outcomes);
  std::ranges::move(method_blocks(recipe), std::back_inserter(results.blocks));
  return {{"recipe", recipe.settings().json()},
          {"leader", leader},
          {"outcomes", to_json(outcomes)},
          {"summary", to_json(results)}};
}

Reply merge(Session& /*session*/, const Settings& arguments, const Tensors& /*arrays*/) {
  try {
    return {.json = dump_json(merged(arguments.json().at("parts")))};
  } catch (const Json::exception&) {
    throw Error(ErrorCode::bad_file, "A report's details are damaged.");
  }
}

const bool registered =
    requests().add({.name = "decode/merge", .parameters = {{.name = "parts", .type = ValueType::object}}}, merge);

}  // namespace

Json details_for_merging(std::span<const Outcome> outcomes, std::span<const std::vector<Block>> pinned,
                         const Results& rest) {
  Names metrics(rest.metrics.size());
  std::ranges::transform(rest.metrics, metrics.begin(), [](const auto& metric) { return metric.first; });
  std::vector<Names> figures(pinned.size());
  std::ranges::transform(pinned, figures.begin(), ids_of);
  return {{"outcomes", to_json(outcomes)},
          {"pinnedBlocks", figures},
          {"ownMetrics", metrics},
          {"ownBlocks", ids_of(rest.blocks)}};
}

}  // namespace sulcus
