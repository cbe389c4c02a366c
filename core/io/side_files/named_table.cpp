#include "io/side_files/named_table.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/tables/grid.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

constexpr int most_title_lines = 100;

/// "Trial Type", "trial_type" and "trialType" are one heading.
std::string folded(std::string_view name) {
  std::string letters = lower(name);
  std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '_' || letter == '-' || letter == '.'; });
  return letters;
}

/// The separator that parts a line into headings of which one is a key. A title may hold that word too, so spaces count
/// only if the key comes first.
std::optional<char> separator_of(std::string_view line, std::string_view keys) {
  const auto is_key = [&](std::string_view cell) { return is_headed(parse_heading(cell), keys); };
  const bool has_other = line.find_first_of(",;|") != std::string_view::npos;
  for (const char separator : separators) {
    const Cells cells = CellScanner(line, separator).take_row();
    if (cells.size() > 1 &&
        (separator == ' ' ? !has_other && is_key(cells[0]) && !is_key(line) : std::ranges::any_of(cells, is_key))) {
      return separator;
    }
  }
  return is_key(trim(line)) ? std::optional('\t') : std::nullopt;
}

/// The limits are checked on the bytes, since decoding them takes far longer.
std::string text_within_limits(const File& file, const Host& host) {
  check_limit(file.path, file.bytes->size(), limits::side_file_bytes);
  const std::string bytes = read_bytes(file, 0, file.bytes->size());
  for (std::string_view rest = bytes; rest.size() > limits::line_bytes.most;) {
    rest.remove_prefix(whole_lines(rest.substr(0, limits::line_bytes.most), file).size());
  }
  const auto lines = std::max(std::ranges::count(bytes, '\n'), std::ranges::count(bytes, '\r'));
  check_limit(file.path, lines - most_title_lines, limits::events);
  return host.decode(bytes_of(bytes), "utf-8");
}

}  // namespace

bool is_headed(const Heading& heading, std::string_view names) { return is_one_of(folded(heading.name), names); }

NamedTable::NamedTable(const File& file, std::string_view keys, const Host& host)
    : path_(file.path), text_(text_within_limits(file, host)) {
  if (text_.find('\0') != std::string::npos) {
    throw not_text(file.path);
  }
  std::string_view rest = text_;
  std::string_view line;
  std::optional<char> separator;
  for (int count = 0; !separator && count < most_title_lines; ++count) {
    line = take_line(rest);
    // MNE and NumPy write headings as a comment.
    line.remove_prefix(line.starts_with("# ") ? 2 : 0);
    separator = separator_of(line, keys);
  }
  if (!separator) {
    throw file_error(file.path, concat("has no column headed ", in_quotes(keys.substr(0, keys.find(','))), "."));
  }
  std::ranges::transform(CellScanner(line, *separator).take_row(), std::back_inserter(headings_), parse_heading);
  for (CellScanner scanner(rest, *separator); !scanner.at_end();) {
    const bool is_remark = scanner.rest().starts_with("# ");
    Cells row = scanner.take_row();
    if (is_remark) {
      continue;
    }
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
  const auto is_unit = [](std::string_view cell) {
    return seconds_in(unit_in(cell)) > 0 || is_one_of(unit_in(cell), ",m,cm,mm");
  };
  const bool starts_with_unit = !row[0].empty() && is_unit(row[0]);
  if (std::ranges::any_of(row, [](std::string_view cell) { return parse_number(cell).has_value(); }) ||
      (!starts_with_unit && (row.size() < 2 || !std::all_of(row.begin() + 1, row.end(), is_unit)))) {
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
    const auto found =
        std::ranges::find_if(headings_, [&](const Heading& heading) { return is_headed(heading, name); });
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
