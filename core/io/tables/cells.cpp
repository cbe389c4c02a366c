#include "io/tables/cells.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "io/labels.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

/// The quote that closes the one at `open`, or `end`.
const char* closing_quote(const char* open, const char* end) {
  const char* quote = std::find(open + 1, end, '"');
  while (end - quote > 1 && quote[1] == '"') {
    quote = std::find(quote + 2, end, '"');
  }
  return quote;
}

/// Reads a whole number of up to seven digits, with its separator, and returns where the next cell starts; or null.
/// Such numbers fill the largest tables, and taking eight letters at once has no branch that depends on their length.
const char* scan_short_integer(const char* at, char separator, double& number) {
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  const int negative = *at == '-' ? 1 : 0;
  at += negative;
  std::uint64_t digits = 0;
  std::memcpy(&digits, at, sizeof digits);
  digits ^= '0' * each_byte;
  const int length = std::countr_zero(((digits + (0x76 * each_byte)) | digits) & (0x80 * each_byte)) / 8;
  if (length == 0 || length == 8 || at[length] != separator) {
    return nullptr;
  }
  // Neighbouring digits are joined in pairs, then fours, then eights.
  digits <<= 64 - (8 * length);
  digits = ((digits * 10) + (digits >> 8U)) & 0x00FF00FF00FF00FF;
  digits = ((digits * 100) + (digits >> 16U)) & 0x0000FFFF0000FFFF;
  number = static_cast<std::int32_t>((digits * 10000) + (digits >> 32U)) * (1 - (2 * negative));
  return at + length + 1;
}

}  // namespace

void CellScanner::skip_spaces() {
  while (at_ != end_ && (*at_ == ' ' || (*at_ == '\t' && separator_ != '\t'))) {
    ++at_;
  }
}

/// Moves on to the next cell if this one ends at `at`, but for spaces.
bool CellScanner::finish_cell(const char* at) {
  if (at != end_ && *at == separator_ && separator_ != ' ') {
    at_ = at + 1;
    row_ended_ = false;
    return true;
  }
  const char* const start = std::exchange(at_, at);
  skip_spaces();
  if (at_ == end_ || ends_line(*at_)) {
    at_ += rest().starts_with("\r\n") ? 2 : std::min<std::size_t>(rest().size(), 1);
    row_ended_ = true;
  } else if (separator_ == ' ' ? at_ != at : *at_ == separator_) {
    at_ += separator_ == ' ' ? 0 : 1;
    row_ended_ = false;
  } else {
    at_ = start;
    return false;
  }
  return true;
}

std::string_view CellScanner::take_cell() {
  skip_spaces();
  const char* const start = at_;
  if (start != end_ && *start == '"') {
    if (const char* const quote = closing_quote(start, end_); quote != end_ && finish_cell(quote + 1)) {
      return trim({start + 1, quote});
    }
  }
  const char* const stop = std::find_if(start, end_, [&](char letter) {
    return letter == separator_ || ends_line(letter) || (letter == '\t' && separator_ == ' ');
  });
  finish_cell(stop);
  return trim({start, stop});
}

bool CellScanner::take_number(char decimal_mark, double& number) {
  skip_spaces();
  const char* const stop = scan_number(rest(), decimal_mark, number);
  return stop != nullptr && finish_cell(stop);
}

std::size_t CellScanner::take_short_integers(std::span<double> numbers) {
  constexpr std::ptrdiff_t look_ahead = 10;
  const char separator = separator_;
  const char* at = at_;
  std::size_t taken = 0;
  for (; taken < numbers.size() && end_ - at >= look_ahead; ++taken) {
    const char* const next = scan_short_integer(at, separator, numbers[taken]);
    if (next == nullptr) {
      break;
    }
    at = next;
  }
  at_ = at;
  return taken;
}

std::size_t CellScanner::take_numbers(char decimal_mark, std::span<double> numbers) {
  row_ended_ = false;
  std::size_t taken = separator_ == ' ' ? 0 : take_short_integers(numbers);
  while (taken < numbers.size() && !row_ended_ && take_number(decimal_mark, numbers[taken])) {
    ++taken;
  }
  return taken;
}

Cells CellScanner::take_row() {
  Cells cells;
  do {
    // A row past the limit is refused, so its further cells need no memory.
    if (const std::string_view cell = take_cell(); cells.size() < 2 * limits::channels.most) {
      cells.push_back(cell);
    } else if (!cell.empty()) {
      cells.back() = cell;
    }
  } while (!row_ended_);
  while (!cells.empty() && cells.back().empty()) {
    cells.pop_back();
  }
  return cells;
}

std::string cell_text(std::string_view cell) {
  if (cell.size() > 1 && cell[0] == '\'' && std::string_view("=+-@").find(cell[1]) != std::string_view::npos) {
    cell.remove_prefix(1);
  }
  return std::string(trim(without_hard_spaces(replaced(cell, "\"\"", "\""))));
}

bool is_missing(std::string_view cell) {
  return cell.empty() || (!is_digit(cell.back()) && is_one_of(cell, "nan,-nan,n/a,na,#n/a,null,inf,-inf"));
}

bool may_be_thousands(std::string_view cell) {
  cell.remove_prefix(cell.starts_with('-') ? 1 : 0);
  const std::size_t mark = cell.find_first_of(".,");
  return mark >= 1 && mark <= 3 && cell.size() == mark + 4 && cell[0] != '0';
}

std::string_view unit_in(std::string_view cell) {
  const bool bracketed = cell.size() >= 2 && (cell[0] == '(' || cell[0] == '[');
  const std::string_view unit = bracketed ? cell.substr(1, cell.size() - 2) : cell;
  return unit == "-" ? "" : unit;
}

Heading parse_heading(std::string_view cell) {
  // East Asian keyboards type full-width brackets.
  const std::string text = replaced(replaced(cell_text(cell), "\uFF08", "("), "\uFF09", ")");
  const bool bracketed = text.ends_with(')') || text.ends_with(']');
  const std::size_t cut = text.find_last_of(bracketed ? "([" : "_ /");
  if (cut == std::string::npos || cut == 0) {
    return {.name = text};
  }
  const std::string_view unit = trim(std::string_view(text).substr(cut + 1, text.size() - cut - (bracketed ? 2 : 1)));
  // "EOG_V" is vertical, and not in volts.
  const bool is_unit =
      bracketed ? !parse_number(unit) : (microvolts_in(unit) && unit.size() > 1) || seconds_in(unit) > 0;
  return is_unit ? Heading{std::string(trim(text.substr(0, cut))), std::string(unit)} : Heading{.name = text};
}

double seconds_in(std::string_view unit) {
  if (is_one_of(unit, "s,sec,secs,second,seconds")) {
    return 1;
  }
  if (is_one_of(unit, "ms,msec,millisecond,milliseconds")) {
    return 1e-3;
  }
  return is_one_of(unit, "us,µs,μs,\uFFFDs,microseconds") ? 1e-6 : 0;
}

bool is_one_of(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (equal_ignoring_case(word, take_until(words, ','))) {
      return true;
    }
  }
  return false;
}

}  // namespace sulcus
