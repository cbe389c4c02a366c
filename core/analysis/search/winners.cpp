#include "analysis/search/winners.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

/// A model by its type, a choice by its name, and a list of layers as "106-106".
std::string value_text(const Json& value) {
  if (value.is_array()) {
    std::vector<std::string> items(value.size());
    std::transform(value.begin(), value.end(), items.begin(), value_text);
    return join(items, "-");
  }
  if (value.contains("type")) {
    return value_text(value.at("type"));
  }
  if (value.is_number()) {
    return to_text(value.get<double>());
  }
  return value.is_string() ? value.get<std::string>() : dump_json(value);
}

/// Gives the settings in words. A number becomes a metric, and any other value the end of a metric's key.
std::string add_settings(Results& results, const std::string& key, const SearchWinner& winner) {
  std::vector<std::string> parts;
  for (const std::string& name : winner.searched) {
    const Json& value = winner.model.json().at(name);
    parts.push_back(concat(name, " ", value_text(value)));
    if (value.is_number()) {
      results.metrics.emplace_back(key + name, value.get<double>());
    } else {
      results.metrics.emplace_back(concat(key, name, ".", value_text(value)), 1);
    }
  }
  return join(parts, ", ");
}

Block lead(std::span<const SearchWinner> winners) {
  const SearchWinner& best = *std::ranges::max_element(winners, {}, &SearchWinner::accuracy);
  std::size_t points = 0;
  for (const SearchWinner& winner : winners) {
    points += winner.points;
  }
  return note(
      "headline", Section::headline, "",
      concat("Of ", counted(points, "combination"), " of settings, the best",
             best.names.empty() ? "" : concat(", in ", join(best.names, "."), ","), " got ", percent(best.accuracy),
             " of the search's test trials right. It was picked by that score, so the score is too high: "
             "judge the winners on trials that the search has not seen."),
      Note::Tone::headline);
}

}  // namespace

Results report_winners(std::span<const SearchWinner> winners) {
  Results results;
  Table table{.columns = {{.name = "Variant"},
                          {.name = "Best settings"},
                          {.name = "Accuracy", .decimals = 1, .share = true},
                          {.name = "Median point", .decimals = 1, .share = true},
                          {.name = "Points", .decimals = 0},
                          {.name = "Search"}}};
  Json overrides = Json::array();
  std::size_t failures = 0;
  std::string failure;
  for (const SearchWinner& winner : winners) {
    const std::string name = join(winner.names, ".");
    const std::string key = name.empty() ? "" : name + ".";
    results.metrics.emplace_back(key + "accuracy", winner.accuracy);
    table.rows.push_back({name, add_settings(results, key, winner), winner.accuracy, winner.median_accuracy,
                          static_cast<double>(winner.points), winner.greedy ? "greedy" : "exhaustive"});
    overrides.push_back({{"when", winner.names}, {"set", {{"model", winner.model.json()}}}});
    failures += winner.failures;
    failure = failure.empty() ? winner.failure : failure;
  }
  results.details = dump_json({{"overrides", overrides}});
  if (!winners.empty()) {
    results.blocks = {lead(winners),
                      {.id = "winners",
                       .title = "The best settings",
                       .caption = "Accuracy is the mean over the folds, and of equals the first point wins. The median "
                                  "point shows how much the settings matter.",
                       .content = std::move(table)}};
  }
  if (failures > 0) {
    results.blocks.push_back(note("unfitted", Section::results, "Points that were passed over",
                                  concat(counted(failures, "point"), " could not be fitted. The first: ", failure)));
  }
  return results;
}

}  // namespace sulcus
