#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/tables/cells.hpp"

namespace sulcus {

/// How a table of numbers is written, as its first rows show. The views are into those rows' text.
struct TableGrid {
  char separator = ',';
  /// Unset while only whole numbers have been seen.
  std::optional<char> decimal_mark;
  /// Titles and comments above the headings.
  std::string_view preamble;
  /// One for each column, or none.
  std::vector<Heading> headings;
  /// Where the first row of numbers starts in the text.
  std::size_t body_offset = 0;
  std::vector<Cells> rows;
  /// Whether each column is mostly numbers.
  std::vector<bool> numeric;
};

/// Finds none unless the text ends in rows of numbers. Its last line must be whole.
std::optional<TableGrid> find_grid(std::string_view text);

/// A column's cell, or nothing where the row is shorter.
std::string_view cell_at(const Cells& row, std::size_t column);
bool is_comment(std::string_view line);

}  // namespace sulcus
