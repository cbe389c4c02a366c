#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/decode/figure.hpp"
#include "analysis/decode/scoring.hpp"
#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

/// The recipe's measures beside accuracy, which always has its columns.
std::vector<std::string> further_measures(const Sweep& sweep) {
  std::vector<std::string> measures = sweep.recipe.settings().texts("measures");
  std::erase_if(measures,
                [&](const std::string& name) { return name == "accuracy" || !sweep.score.measures.contains(name); });
  return measures;
}

Table::Column column_of(std::string title, const std::string& measure) {
  return {.name = std::move(title),
          .decimals = measure == "auc"   ? 3
                      : measure == "eer" ? 2
                                         : 1,
          .share = measure != "auc"};
}

std::vector<Block> scores(const Sweep& sweep, const Settings& /*settings*/) {
  const std::vector<std::string> measures = further_measures(sweep);
  const std::size_t tries = sweep.recipe.sweep_size();
  const bool has_variants = !key_of(sweep.featured, sweep.score.test).empty();
  const bool has_folds = !std::isnan(sweep.score.measures.at("accuracy").deviation);

  Table table;
  for (const Outcome& outcome : sweep.outcomes) {
    for (const Score& score : outcome.scores) {
      std::vector<Table::Cell>& row = table.rows.emplace_back();
      table.columns.clear();
      const auto add = [&](Table::Column column, Table::Cell cell) {
        table.columns.push_back(std::move(column));
        row.push_back(std::move(cell));
      };
      if (has_variants) {
        add({.name = "Variant"}, key_of(outcome, score.test));
      }
      add({.name = "Correct"}, count_text(score));
      add(column_of("Accuracy", "accuracy"), score.accuracy());
      add({.name = "95 % interval"},
          concat(fixed(100 * score.interval().from, 0), "–", percent(score.interval().to, 0)));
      add(column_of("Baseline", "accuracy"), score.baseline());
      // No p is zero, though one may underflow.
      const double p = std::max(score.p_value(), std::numeric_limits<double>::min());
      add({.name = "p", .decimals = 3}, p);
      if (tries > 1) {
        add({.name = "Corrected p", .decimals = 3}, corrected(p, tries));
      }
      for (const std::string& measure : measures) {
        const auto found = score.measures.find(measure);
        const Estimate estimate = found != score.measures.end() ? found->second : Estimate{NAN, NAN};
        add(column_of(title_of_measure(measure), measure), estimate.value);
        if (has_folds) {
          add(column_of(title_of_measure(measure) + " SD", measure), estimate.deviation);
        }
      }
    }
  }
  return {{.id = "scores",
           .title = "Scores",
           .caption =
               concat("The baseline is what always naming the commonest class gets, and p is a one-sided "
                      "binomial test against chance",
                      tries > 1 ? concat(", corrected by Bonferroni's rule for ", tries, " variants.") : ".",
                      has_folds ? " SD is over the folds." : "",
                      sweep.score.worth() < 1 ? concat(" Predictions that share a trial or a model are not "
                                                       "independent, so intervals and tests take the ",
                                                       sweep.score.confusion.total(), " as ", sweep.score.trials, ".")
                                              : ""),
           .content = std::move(table)}};
}

const bool registered = result_figures().add({.name = "scores",
                                              .title = "Table of scores",
                                              .help = "Every variant's measures, with interval, baseline and p-value."},
                                             {.summarise = scores});

}  // namespace
}  // namespace sulcus
