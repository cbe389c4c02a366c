#pragma once

#include <deque>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "base/matrix.hpp"
#include "io/tables/layout.hpp"
#include "io/tables/table_start.hpp"

namespace sulcus {

struct TableMarker {
  Index row = 0;
  /// How many of the next rows repeat it.
  Index repeats = 0;
  std::size_t column = 0;
  std::string label;
  /// As written: one for each of the labels that bars part.
  std::string durations;
};

/// The body of a table. Rows that lack an EEG value are left out.
struct TableRows {
  Index count = 0;
  /// A value for each channel, less its offset, row after row.
  std::vector<float> values;
  /// One for each row, where the table has such a column.
  std::vector<double> times;
  std::vector<double> counters;
  std::vector<double> segments;
  std::deque<TableMarker> markers;
  /// For each row that was left out, the row that follows it.
  std::vector<Index> holes;
  /// A channel other than EEG had empty cells.
  bool has_blanks = false;
  /// In a table that started with whole numbers: the first such as "1,234", and whether any other had decimals.
  std::string doubtful;
  bool has_decimals = false;
};

/// Throws, and names the line, at a cell that should be a number and is not.
TableRows read_rows(const TableStart::Body& body, const TableLayout& layout, const Context& context);

}  // namespace sulcus
