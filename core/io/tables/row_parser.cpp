#include "io/tables/row_parser.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "io/numbers.hpp"

namespace sulcus {
namespace {

/// Sends every number with a mark the careful way, until the mark is known.
constexpr char no_mark = '\1';

class RowParser {
 public:
  RowParser(std::string_view text, const TableLayout& layout)
      : scanner_(text, layout.separator),
        layout_(&layout),
        row_(layout.channels.size()),
        numbers_(row_.size()),
        channels_ahead_(layout.columns.size() + 1),
        decimal_mark_(layout.separator == ',' ? '.' : layout.decimal_mark.value_or(no_mark)) {
    for (std::size_t index = layout.columns.size(); index-- > 0;) {
      channels_ahead_[index] = layout.columns[index].role == Role::channel ? channels_ahead_[index + 1] + 1 : 0;
    }
  }

  void parse() {
    parsed.rows.values.reserve(scanner_.rest().size() / 4);
    for (; !scanner_.at_end() && parsed.fault.empty(); parsed.lines += parsed.fault.empty() ? 1 : 0) {
      if (is_comment(scanner_.rest())) {
        scanner_.take_row();
      } else {
        take_row();
      }
    }
  }

  ParsedLines parsed;

 private:
  void take_row() {
    const std::size_t markers = parsed.rows.markers.size();
    std::ranges::fill(row_, NAN);
    time_ = counter_ = segment_ = NAN;
    filled_ = 0;
    std::size_t index = 0;
    do {
      const std::size_t taken = take_numbers(index);
      if (taken == 0) {
        take_cell(index);
      }
      index += std::max<std::size_t>(taken, 1);
    } while (!scanner_.row_ended());
    if (filled_ == row_.size() || (filled_ > 0 && has_all_eeg())) {
      keep_row();
    } else if (filled_ > 0 || (parsed.rows.markers.size() == markers && has_text_)) {
      parsed.rows.holes.push_back(parsed.rows.count);
    }
    has_text_ = false;
  }

  /// The quick way through neighbouring channels.
  std::size_t take_numbers(std::size_t index) {
    if (index >= channels_ahead_.size() || channels_ahead_[index] == 0) {
      return 0;
    }
    const std::size_t taken = scanner_.take_numbers(decimal_mark_, std::span(numbers_).first(channels_ahead_[index]));
    store(*layout_->columns[index].channel, std::span(numbers_).first(taken));
    return taken;
  }

  void take_cell(std::size_t index) {
    if (index >= layout_->columns.size()) {
      take_extra(index);
      return;
    }
    const TableColumn& column = layout_->columns[index];
    const std::string_view cell = scanner_.take_cell();
    has_text_ = has_text_ || !cell.empty();
    switch (column.role) {
      case Role::channel:
        take_odd_value(column, cell);
        break;
      case Role::marker:
        take_marker(index, cell);
        break;
      case Role::duration:
        take_durations(cell);
        break;
      case Role::time:
        time_ = checked(parse_time(cell), column, cell);
        break;
      case Role::counter:
        counter_ = checked(parse_counter(cell), column, cell);
        break;
      case Role::segment:
        segment_ = parse_number(cell).value_or(NAN);
        break;
      case Role::ignored:
        break;
    }
  }

  void store(std::size_t first, std::span<const double> numbers) {
    const SampleScale* const scales = &layout_->scales[first];
    float* const values = &row_[first];
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      values[index] = static_cast<float>((numbers[index] * scales[index].gain) + scales[index].shift);
    }
    filled_ += numbers.size();
  }

  double checked(std::optional<double> number, const TableColumn& column, std::string_view cell) {
    if (!number && !is_missing(cell)) {
      refuse(column, cell, "which is not a number.");
    }
    return number.value_or(NAN);
  }

  void refuse(const TableColumn& column, std::string_view cell, std::string_view reason) {
    if (parsed.fault.empty()) {
      parsed.fault = concat(in_quotes(cell.substr(0, 40)), " under ", in_quotes(column.name), ", ", reason);
    }
  }

  void take_odd_value(const TableColumn& column, std::string_view cell) {
    const double number = checked(parse_number(cell), column, cell);
    if (std::isnan(number)) {
      return;
    }
    store(*column.channel, {&number, 1});
    const std::size_t mark = cell.find_first_of(".,");
    if (mark == std::string_view::npos) {
      return;
    }
    if (layout_->decimal_mark && cell[mark] != layout_->decimal_mark) {
      refuse(column, cell, "whose decimal mark differs from the other numbers'.");
    } else if (layout_->decimal_mark || !may_be_thousands(cell)) {
      parsed.rows.has_decimals = true;
    } else if (parsed.rows.doubtful.empty()) {
      parsed.rows.doubtful = cell;
    }
  }

  void take_marker(std::size_t index, std::string_view cell) {
    const auto code = parse_number(cell);
    if (index < layout_->columns.size() && layout_->columns[index].channel) {
      row_[*layout_->columns[index].channel] = static_cast<float>(code.value_or(0));
      filled_ += filled_ > 0 || code ? 1 : 0;
    }
    if (!is_missing(cell) && code != 0) {
      parsed.rows.markers.push_back(
          {.row = parsed.rows.count, .column = index, .label = code ? plain_number(*code, 6) : cell_text(cell)});
    }
  }

  void take_durations(std::string_view cell) {
    if (auto& markers = parsed.rows.markers; !markers.empty() && markers.back().row == parsed.rows.count) {
      markers.back().durations = cell;
    }
  }

  /// Rows may gain one field for a marker part-way through.
  void take_extra(std::size_t index) {
    const std::string_view cell = scanner_.take_cell();
    if (index == layout_->columns.size()) {
      take_marker(index, cell);
    } else if (!cell.empty() && parsed.fault.empty()) {
      parsed.fault = concat("more values than its ", layout_->columns.size(), " columns.");
    }
  }

  [[nodiscard]] bool has_all_eeg() const {
    for (std::size_t channel = 0; channel < row_.size(); ++channel) {
      if (std::isnan(row_[channel]) && layout_->channels[channel].type == ChannelType::eeg) {
        return false;
      }
    }
    return true;
  }

  void keep_row() {
    parsed.rows.has_blanks = parsed.rows.has_blanks || filled_ < row_.size();
    parsed.rows.values.insert(parsed.rows.values.end(), row_.begin(), row_.end());
    parsed.rows.times.push_back(time_);
    parsed.rows.counters.push_back(counter_);
    parsed.rows.segments.push_back(segment_);
    ++parsed.rows.count;
  }

  CellScanner scanner_;
  const TableLayout* layout_;
  std::vector<float> row_;
  std::vector<double> numbers_;
  /// How many channel columns follow one another from each column on.
  std::vector<std::size_t> channels_ahead_;
  char decimal_mark_;
  std::size_t filled_ = 0;
  bool has_text_ = false;
  double time_ = 0;
  double counter_ = 0;
  double segment_ = 0;
};

}  // namespace

ParsedLines parse_lines(std::string_view text, const TableLayout& layout) {
  RowParser parser(text, layout);
  parser.parse();
  return std::move(parser.parsed);
}

}  // namespace sulcus
