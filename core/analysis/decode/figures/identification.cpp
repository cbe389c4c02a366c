#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/decode/figure.hpp"
#include "analysis/decode/scoring.hpp"
#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

constexpr std::array<const char*, 3> measures{"sensitivity", "specificity", "averageAccuracy"};

/// What naming one of so many people at random scores on each measure.
std::array<double, 3> by_guessing(double people) {
  return {1 / people, 1 - (1 / people), 1 - (2 * (people - 1) / (people * people))};
}

Block explanation(const Score& score) {
  const int people = score.confusion.classes;
  const auto [named, specificity, average] = by_guessing(people);
  return note(
      "average-accuracy", Section::headline, "Why “average accuracy” runs so high",
      concat("The share of trials whose owner is named correctly is the sensitivity: ",
             percent(score.measures.at("sensitivity").value), ", where guessing among ", people, " people gets ",
             percent(named), ". “Average accuracy” is ", percent(score.measures.at("averageAccuracy").value, 2),
             ", but guessing gets ", percent(average, 2),
             " on it. It asks of every trial, for each person in turn, “is this them?”. Even a wrong name "
             "answers ",
             people - 2, " of those ", people, " questions correctly."));
}

/// The variants that agree with the featured one on the axis `fixed`.
Block measures_table(const Sweep& sweep, std::optional<std::size_t> fixed) {
  Table table{.columns = {{.name = "Variant"}}, .rows = {{"Guessing"}}};
  const auto guessed = by_guessing(sweep.score.confusion.classes);
  for (std::size_t index = 0; index < measures.size(); ++index) {
    table.columns.push_back({.name = title_of_measure(measures[index]), .decimals = 2, .share = true});
    table.columns.push_back({.name = "SD", .decimals = 2, .share = true});
    table.rows.front().insert(table.rows.front().end(), {guessed[index], static_cast<double>(NAN)});
  }
  for (const Outcome& outcome : sweep.outcomes) {
    const Score* score = outcome.score(sweep.score.test);
    if (score != nullptr && (!fixed || outcome.names[*fixed] == sweep.featured.names[*fixed])) {
      std::vector<Table::Cell>& row =
          table.rows.emplace_back(1, outcome.names.empty() ? "This model" : key_of(outcome));
      for (const char* measure : measures) {
        const auto found = score->measures.find(measure);
        const Estimate estimate = found != score->measures.end() ? found->second : Estimate{NAN, NAN};
        row.insert(row.end(), {estimate.value, estimate.deviation});
      }
    }
  }
  return {.id = "three-measures",
          .title = concat("The three measures", fixed ? " at " + sweep.featured.names[*fixed] : ""),
          .caption = "Each is taken for one person against the rest, and averaged over people. SD is over the folds.",
          .content = std::move(table)};
}

std::vector<Block> identification(const Sweep& sweep, const Settings& settings) {
  if (!std::ranges::all_of(measures, [&](const char* measure) { return sweep.score.measures.contains(measure); })) {
    return {};
  }
  std::vector<Block> blocks{measures_table(sweep, settings.has("at") ? sweep.axis(settings.text("at")) : std::nullopt)};
  if (sweep.score.confusion.classes > 2) {
    blocks.push_back(explanation(sweep.score));
  }
  return blocks;
}

const bool registered = result_figures().add(
    {.name = "identification",
     .title = "The three measures of identification",
     .help = "Sensitivity, specificity and average accuracy, which must be among the measures, beside guessing.",
     .parameters = {{.name = "at",
                     .type = ValueType::text,
                     .initial = "null",
                     .help = "An axis of the variants that is held at the featured option."}}},
    {.summarise = identification});

}  // namespace
}  // namespace sulcus
