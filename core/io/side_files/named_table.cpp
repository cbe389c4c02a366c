#include "io/side_files/named_table.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/tables/grid.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

/// The separator that parts a line into headings of which one is a key. A title may hold that word too, so spaces count
/// only if the key comes first.
std::optional<char> separator_of(std::string_view line, std::string_view keys) {
  const auto is_key = [&](std::string_view cell) { return is_one_of(parse_heading(cell).name, keys); };
  for (const char separator : separators) {
    const Cells cells = CellScanner(line, separator).take_row();
    if (cells.size() > 1 && (separator == ' ' ? is_key(cells[0]) : std::ranges::any_of(cells, is_key))) {
      return separator;
    }
  }
  return is_key(trim(line)) ? std::optional('\t') : std::nullopt;
}

}  // namespace

NamedTable::NamedTable(const File& file, std::string_view keys, const Host& host)
    : path_(file.path), text_(read_text(file, host)) {
  constexpr int most_title_lines = 100;
  std::string_view rest = text_;
  std::string_view line;
  std::optional<char> separator;
  for (int count = 0; !separator && count < most_title_lines; ++count) {
    line = take_line(rest);
    check_limit(file.path, line.size(), limits::line_bytes);
    separator = separator_of(line, keys);
  }
  if (!separator) {
    throw file_error(file.path, concat("has no column headed ", in_quotes(keys.substr(0, keys.find(','))), "."));
  }
  std::ranges::transform(CellScanner(line, *separator).take_row(), std::back_inserter(headings_), parse_heading);
  for (CellScanner scanner(rest, *separator); !scanner.at_end();) {
    Cells row = scanner.take_row();
    if (row.size() > headings_.size()) {
      throw file_error(file.path, concat("has more values than headings in the row that starts with ",
                                         in_quotes(row[0].substr(0, 40)),
                                         ". If its numbers have decimal commas, save it with semicolons."));
    }
    if (!row.empty() && (!rows_.empty() || !take_units(row))) {
      check_limit(file.path, rows_.size() + 1, limits::events);
      rows_.push_back(std::move(row));
    }
  }
}

/// Returns whether it is a row of units.
bool NamedTable::take_units(const Cells& row) {
  if (std::ranges::any_of(row, [](std::string_view cell) { return parse_number(cell).has_value(); }) ||
      (row[0] != "-" && seconds_in(unit_in(row[0])) == 0)) {
    return false;
  }
  for (std::size_t column = 0; column < row.size(); ++column) {
    headings_[column].unit = unit_in(row[column]);
  }
  return true;
}

std::optional<double> NamedTable::number_at(const Cells& row, std::optional<std::size_t> column) const {
  const std::string_view value = value_at(row, column);
  const auto number = parse_number(value);
  if (!number && !value.empty()) {
    throw file_error(path_, concat("has ", in_quotes(value.substr(0, 40)), " under ",
                                   in_quotes(headings_[*column].name), ", which is not a number."));
  }
  return number;
}

std::optional<std::size_t> NamedTable::column(std::string_view names) const {
  while (!names.empty()) {
    const std::string_view name = take_until(names, ',');
    const auto found = std::ranges::find_if(
        headings_, [&](const Heading& heading) { return equal_ignoring_case(heading.name, name); });
    if (found != headings_.end()) {
      return found - headings_.begin();
    }
  }
  return std::nullopt;
}

std::string_view value_at(const Cells& row, std::optional<std::size_t> column) {
  return !column || is_missing(cell_at(row, *column)) ? "" : row[*column];
}

}  // namespace sulcus
