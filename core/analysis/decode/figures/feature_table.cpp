#include <algorithm>

#include "analysis/decode/figure.hpp"
#include "base/text.hpp"
#include "dsp/extractor.hpp"

namespace sulcus {
namespace {

constexpr Index most_rows = 500;
constexpr Index most_columns = 12;

std::vector<Block> feature_table(const Specimen& specimen, const Settings& /*settings*/) {
  const FeatureTable& source = specimen.table;
  const Matrix& values = source.features.values;
  const Index rows = std::min(values.rows(), most_rows);
  const Index columns = std::min(values.cols(), most_columns);
  Table table{
      .columns = {
          {.name = "Subject"}, {.name = "Run"}, {.name = "Start", .unit = "s", .decimals = 1}, {.name = "Class"}}};
  for (Index column = 0; column < columns; ++column) {
    table.columns.push_back({.name = column_name(source.features, column), .unit = source.features.columns.unit});
  }
  for (Index row = 0; row < rows; ++row) {
    // By identity, since a file's name must not reach the digest.
    const Identity& identity = source.recordings[source.rows[row].recording].identity;
    table.rows.push_back({identity.subject, identity.run, source.rows[row].start, source.classes[source.labels[row]]});
    table.rows.back().insert(table.rows.back().end(), values.row(row).data(), values.row(row).data() + columns);
  }
  const bool is_whole = rows == values.rows() && columns == values.cols();
  return {{.id = "features",
           .title = "Features and labels",
           .caption = concat("All that the model sees: ", counted(values.cols(), "number"), " for each of ",
                             counted(values.rows(), "epoch"), ".",
                             is_whole ? "" : concat(" The first ", columns, " of the first ", rows, " are shown.")),
           .content = std::move(table)}};
}

const bool registered = result_figures().add(
    {.name = "feature-table", .title = "Table of features", .help = "The featured variant's rows, with their classes."},
    {.inspect = feature_table});

}  // namespace
}  // namespace sulcus
