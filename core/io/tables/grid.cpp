#include "io/tables/grid.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "data/montage.hpp"
#include "io/labels.hpp"

#include "io/numbers.hpp"

namespace sulcus {
namespace {

constexpr std::size_t most_rows = 400;

struct Row {
  std::size_t offset = 0;
  bool comment = false;
  Cells cells;
};

bool is_number(std::string_view cell) { return parse_number(cell).has_value(); }

std::vector<Row> rows_of(std::string_view text, char separator) {
  std::vector<Row> rows;
  for (CellScanner scanner(text, separator); !scanner.at_end() && rows.size() < most_rows;) {
    Row row{.offset = text.size() - scanner.rest().size(),
            .comment = is_comment(scanner.rest()),
            .cells = scanner.take_row()};
    if (!row.cells.empty()) {
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

/// Titles are few, so the later half of the rows shows what the body is like.
std::span<const Row> later_half(const std::vector<Row>& rows) { return std::span(rows).subspan(rows.size() / 2); }

template <class Test>
bool holds_for_most(std::span<const Row> rows, const Test& test) {
  return 2 * std::ranges::count_if(rows, [&](const Row& row) { return !row.comment && test(row.cells); }) >=
         std::max<std::ptrdiff_t>(std::ssize(rows), 1);
}

/// "1,5 2,5" has spaces between its cells. "1, 5, 2, 5" has commas.
bool has_decimal_commas_between_spaces(std::string_view text) {
  const std::vector<Row> rows = rows_of(text, ' ');
  return holds_for_most(later_half(rows), [](const Cells& cells) {
    return cells.size() > 1 && std::ranges::all_of(cells, [](std::string_view cell) {
             return is_number(cell) && is_digit(cell.back()) && cell[0] != ',';
           });
  });
}

/// "1,5" is one number under a heading such as "Cz".
bool is_single_column(const std::vector<Row>& rows) {
  return std::ranges::any_of(rows,
                             [](const Row& row) {
                               return row.cells.size() == 1 && electrode_name(parse_heading(row.cells[0]).name);
                             }) &&
         std::ranges::all_of(rows, [](const Row& row) {
           return row.cells.size() == 1 || (row.cells.size() == 2 && is_number(row.cells[0]));
         });
}

char find_separator(std::string_view text) {
  for (const char separator : separators) {
    const std::vector<Row> rows = rows_of(text, separator);
    const bool parts_numbers = holds_for_most(
        later_half(rows), [](const Cells& cells) { return cells.size() > 1 && std::ranges::any_of(cells, is_number); });
    if (parts_numbers && (separator != ',' || (!has_decimal_commas_between_spaces(text) && !is_single_column(rows)))) {
      return separator;
    }
  }
  return ';';
}

std::vector<bool> numeric_columns(std::span<const Row> rows) {
  std::vector<int> balance;
  for (const Row& row : rows) {
    balance.resize(std::max(balance.size(), row.comment ? 0 : row.cells.size()));
    for (std::size_t column = 0; !row.comment && column < row.cells.size(); ++column) {
      balance[column] += is_missing(row.cells[column]) ? 0 : (is_number(row.cells[column]) ? 1 : -1);
    }
  }
  std::vector<bool> numeric;
  numeric.reserve(balance.size());
  for (const int sum : balance) {
    numeric.push_back(sum > 0);
  }
  return numeric;
}

bool is_body(const Row& row, const std::vector<bool>& numeric) {
  std::ptrdiff_t numbers = 0;
  std::ptrdiff_t texts = 0;
  for (std::size_t column = 0; column < numeric.size(); ++column) {
    if (const std::string_view cell = cell_at(row.cells, column); numeric[column] && !is_missing(cell)) {
      ++(is_number(cell) ? numbers : texts);
    }
  }
  return !row.comment && numbers > 2 * texts && 2 * numbers > std::ranges::count(numeric, true);
}

/// pandas heads the columns that have no names 0, 1, 2 …
bool counts_columns(const Row& row, const Row& next) {
  const auto counts = [](std::span<const std::string_view> cells) {
    cells = cells.subspan(cells.front().empty() ? 1 : 0);
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (cells[column] != std::to_string(column)) {
        return false;
      }
    }
    return cells.size() > 1;
  };
  return counts(row.cells) && !counts(next.cells) && next.cells.size() == row.cells.size();
}

bool is_unit_row(const Row& row) {
  return std::ranges::any_of(row.cells,
                             [](std::string_view cell) { return cell == "-" || microvolts_in(unit_in(cell)); });
}

/// A title has a cell or two, or a colon. Headings cover at least half of the columns: decimal commas may double those.
bool is_heading_row(const Row& row, std::size_t width) {
  const auto filled = std::ranges::count_if(row.cells, [](std::string_view cell) { return !cell.empty(); });
  const auto settings = std::ranges::count_if(
      row.cells, [](std::string_view cell) { return cell.find_first_of(":=") != std::string_view::npos; });
  const bool is_wide = row.cells.size() >= width || (filled > 1 && !row.comment && 2 * row.cells.size() >= width);
  return is_wide && 2 * settings < filled;
}

/// Returns the number of rows that they take, at the end of `above`.
std::size_t take_headings(std::span<const Row> above, std::size_t width, TableGrid& grid) {
  const bool has_units = above.size() > 1 && is_unit_row(above.back());
  const std::size_t taken = has_units ? 2 : 1;
  if (above.empty() || !is_heading_row(above[above.size() - taken], width)) {
    return 0;
  }
  Cells names = above[above.size() - taken].cells;
  // NumPy writes its headings as a comment.
  if (above[above.size() - taken].comment && names[0].size() > 1) {
    names[0] = trim(names[0].substr(1));
  } else if (above[above.size() - taken].comment && grid.separator == ' ') {
    names.erase(names.begin());
  }
  for (std::size_t column = 0; column < names.size(); ++column) {
    Heading& heading = grid.headings.emplace_back(parse_heading(names[column]));
    if (has_units && heading.unit.empty()) {
      heading.unit = unit_in(cell_at(above.back().cells, column));
    }
  }
  return taken;
}

/// Rows that lack values or have a mistyped one may lie right under the headings, and must not be taken for them.
std::size_t odd_rows_at_end(std::span<const Row> above, const std::vector<bool>& numeric, std::size_t width) {
  const auto has_words = [&](const Row& row) {
    std::ptrdiff_t words_over_numbers = 0;
    for (std::size_t column = 0; column < numeric.size(); ++column) {
      if (const std::string_view cell = cell_at(row.cells, column); numeric[column] && !is_missing(cell)) {
        words_over_numbers +=
            is_number(cell) ? -1 : static_cast<int>(cell == "-" || std::ranges::any_of(cell, is_letter));
      }
    }
    return row.comment || words_over_numbers > 0;
  };
  const auto worded = std::find_if(above.rbegin(), above.rend(), has_words);
  return worded != above.rend() && is_heading_row(*worded, width) ? worded - above.rbegin() : 0;
}

/// Numbers with three decimals each have no whole ones in their column. Those with their thousands set apart may.
bool has_three_decimals(const TableGrid& grid, const Cells& numbers) {
  for (std::size_t column = 0; column < grid.numeric.size(); ++column) {
    const auto is_doubtful = [&](const Cells& row) { return may_be_thousands(cell_at(row, column)); };
    const auto is_whole = [&](const Cells& row) {
      const std::string_view cell = cell_at(row, column);
      return is_number(cell) && cell.find_first_of(".,") == std::string_view::npos;
    };
    if (std::ranges::any_of(grid.rows, is_doubtful) && std::ranges::any_of(grid.rows, is_whole)) {
      return false;
    }
  }
  return 2 * std::ranges::count_if(numbers, may_be_thousands) > std::ssize(numbers);
}

/// A few numbers such as "1.234" among whole ones prove nothing.
std::optional<char> find_decimal_mark(const TableGrid& grid) {
  Cells numbers;
  for (const Cells& row : grid.rows) {
    std::ranges::copy_if(row, std::back_inserter(numbers), is_number);
  }
  const bool all_count = has_three_decimals(grid, numbers);
  std::ptrdiff_t points_over_commas = 0;
  for (const std::string_view cell : numbers) {
    // Where commas part the cells, a point is a decimal point.
    if (all_count || !may_be_thousands(cell) || (grid.separator == ',' && cell.find('.') != std::string_view::npos)) {
      points_over_commas += std::ranges::count(cell, '.') - std::ranges::count(cell, ',');
    }
  }
  return points_over_commas == 0 ? std::nullopt : std::optional(points_over_commas > 0 ? '.' : ',');
}

}  // namespace

std::string_view cell_at(const Cells& row, std::size_t column) { return column < row.size() ? row[column] : ""; }

bool is_comment(std::string_view line) {
  if (!line.starts_with('#')) {
    return line.starts_with('%');
  }
  // A spreadsheet's errors, such as #DIV/0! and #NAME?, are cells.
  const std::string_view word = line.substr(0, line.find_first_of(" \t,;|\r\n"));
  return word != "#N/A" && !word.ends_with('!') && !word.ends_with('?');
}

std::optional<TableGrid> find_grid(std::string_view text) {
  TableGrid grid{.separator = find_separator(text)};
  const std::vector<Row> rows = rows_of(text, grid.separator);
  grid.numeric = numeric_columns(later_half(rows));
  auto body = std::ranges::find_if(rows, [&](const Row& row) { return is_body(row, grid.numeric); });
  if (body == rows.end() ||
      !holds_for_most(later_half(rows), [&](const Cells& cells) { return std::ranges::any_of(cells, is_number); })) {
    return std::nullopt;
  }
  const std::size_t width = body->cells.size();
  body -= static_cast<std::ptrdiff_t>(odd_rows_at_end({rows.begin(), body}, grid.numeric, width));
  const bool numbered = body == rows.begin() && rows.size() > 1 && counts_columns(*body, body[1]);
  body += numbered ? 1 : 0;
  for (auto row = body; row != rows.end(); ++row) {
    if (!row->comment) {
      grid.rows.push_back(row->cells);
    }
  }
  if (grid.rows.empty()) {
    return std::nullopt;
  }
  const std::span above(rows.begin(), body);
  const std::size_t heading_rows = take_headings(above, width, grid);
  grid.body_offset = body->offset;
  grid.preamble = text.substr(0, (body - heading_rows)->offset);
  grid.numeric = numeric_columns({body, rows.end()});
  grid.decimal_mark = find_decimal_mark(grid);
  return grid;
}

}  // namespace sulcus
