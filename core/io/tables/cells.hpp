#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sulcus {

using Cells = std::vector<std::string_view>;

/// Those that a table may have, in the order in which they are tried. A space stands for any run of spaces and tabs.
inline constexpr std::string_view separators = "\t;|, ";

/// Parts the events of one sample, and their durations, within a cell.
inline constexpr std::string_view event_divider = " | ";

/// Walks through the cells of delimited text. Cells come without their quotes and surrounding spaces.
class CellScanner {
 public:
  CellScanner(std::string_view text, char separator)
      : at_(text.data()), end_(at_ + text.size()), separator_(separator) {}

  [[nodiscard]] bool at_end() const { return at_ == end_; }
  /// The cell just taken was its row's last.
  [[nodiscard]] bool row_ended() const { return row_ended_; }
  [[nodiscard]] std::string_view rest() const { return {at_, end_}; }

  std::string_view take_cell();
  /// Takes cells of this row while they are bare numbers, which most are, and returns how many it took.
  std::size_t take_numbers(char decimal_mark, std::span<double> numbers);
  /// What is left of the row, or all of the next. It has no empty cells at its end.
  Cells take_row();

 private:
  std::size_t take_short_integers(std::span<double> numbers);
  bool take_number(char decimal_mark, double& number);
  void skip_spaces();
  bool finish_cell(const char* at);

  const char* at_;
  const char* end_;
  char separator_;
  bool row_ended_ = true;
};

/// A cell as text: doubled quotes become one, hard spaces plain, and the apostrophe that guards a formula goes.
std::string cell_text(std::string_view cell);
/// Empty, "NaN", "n/a" and the like.
bool is_missing(std::string_view cell);

/// "1,234" and "12.345" could be whole numbers with their thousands set apart.
bool may_be_thousands(std::string_view cell);
/// A cell of a row of units, without its brackets. A dash stands for none.
std::string_view unit_in(std::string_view cell);

/// A column's heading, such as "C3 (µV)" or "time_ms", taken apart.
struct Heading {
  std::string name;
  std::string unit;
};

Heading parse_heading(std::string_view cell);
/// How many seconds a unit of time is, or 0.
double seconds_in(std::string_view unit);
/// Whether `word` is among the comma-separated `words`, in any letter case.
bool is_one_of(std::string_view word, std::string_view words);

}  // namespace sulcus
