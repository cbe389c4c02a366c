#include <algorithm>

#include "analysis/decode/figure.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

void add_class_rows(Table& table, const Sweep& shown) {
  const Confusion& confusion = shown.score.confusion;
  for (int label = 0; label < confusion.classes; ++label) {
    table.rows.push_back({key_of(shown.featured, shown.score.test), shown.featured.classes[label],
                          static_cast<double>(confusion.support(label)), confusion.precision(label),
                          confusion.recall(label), confusion.f1(label)});
  }
}

std::vector<Block> confusion(const Sweep& sweep, const Settings& settings) {
  const std::vector<Table::Cell> classes(sweep.featured.classes.begin(), sweep.featured.classes.end());
  Heatmap map{.x = {.label = "Predicted"},
              .y = {.label = "True"},
              .colour = {.label = "Trials", .min = 0},
              .xs = classes,
              .ys = classes};
  Table table{.columns = {{.name = "Variant"},
                          {.name = "Class"},
                          {.name = "Trials", .decimals = 0},
                          {.name = "Precision", .decimals = 2},
                          {.name = "Recall", .decimals = 2},
                          {.name = "F1", .decimals = 2}}};
  std::vector<std::string> keys = settings.texts("beside");
  keys.push_back(key_of(sweep.featured, sweep.score.test));
  for (const std::string& wanted : keys) {
    const Sweep shown = Sweep::around(sweep.recipe, sweep.outcomes, split(wanted, '.'));
    const std::string key = key_of(shown.featured, shown.score.test);
    if (shown.featured.classes == sweep.featured.classes &&
        std::ranges::count(map.panels, key, &Heatmap::Panel::name) == 0) {
      const std::vector<int>& counts = shown.score.confusion.counts;
      map.panels.push_back({.name = key, .values = {counts.begin(), counts.end()}});
      add_class_rows(table, shown);
    }
  }
  if (map.panels.size() == 1) {
    table.columns.erase(table.columns.begin());
    for (auto& row : table.rows) {
      row.erase(row.begin());
    }
  }
  std::vector<Block> blocks{{.id = "confusion",
                             .title = "Confusion matrix",
                             .caption = "Each row is a true class, and shows what its test trials were taken for.",
                             .content = std::move(map)}};
  blocks.push_back({.id = "classes",
                    .title = "Precision, recall and F1",
                    .caption = "Precision is the share of a class's predictions that were right, recall the share of "
                               "its trials that were found, and F1 their harmonic mean.",
                    .content = std::move(table)});
  return blocks;
}

const bool registered = result_figures().add(
    {.name = "confusion",
     .title = "Confusion matrix",
     .help = "What each class was taken for, with its precision, recall and F1.",
     .parameters = {{.name = "beside",
                     .type = ValueType::texts,
                     .initial = "[]",
                     .help = "Further variants to show beside the featured one, such as c3c4.k9.holdout."}}},
    {.summarise = confusion});

}  // namespace
}  // namespace sulcus
