#include "io/tables/rows.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

constexpr std::size_t part_bytes = std::size_t{128} << 10U;
/// A block holds a whole line at least.
constexpr std::size_t block_bytes = limits::line_bytes.most;

/// Reads whole lines. It stops at the first that is faulty.
class RowParser {
 public:
  RowParser(std::string_view text, const TableLayout& layout)
      : scanner_(text, layout.separator),
        layout_(&layout),
        row_(layout.channels.size()),
        numbers_(row_.size()),
        channels_ahead_(layout.columns.size() + 1),
        decimal_mark_(layout.separator == ',' ? '.' : layout.decimal_mark.value_or('.')) {
    for (std::size_t index = layout.columns.size(); index-- > 0;) {
      channels_ahead_[index] = layout.columns[index].role == Role::channel ? channels_ahead_[index + 1] + 1 : 0;
    }
  }

  void parse() {
    rows.values.reserve(scanner_.rest().size() / 4);
    for (; !scanner_.at_end() && fault.empty(); lines += fault.empty() ? 1 : 0) {
      if (is_comment(scanner_.rest())) {
        scanner_.take_row();
      } else {
        take_row();
      }
    }
  }

  TableRows rows;
  std::uint64_t lines = 0;
  /// It continues "FILE has, in line N, ".
  std::string fault;
  bool has_blanks = false;

 private:
  void take_row() {
    const std::size_t markers = rows.markers.size();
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
    } else if (filled_ > 0 || (rows.markers.size() == markers && has_text_)) {
      rows.holes.push_back(rows.count);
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
      case Role::time:
        time_ = parse_time(cell).value_or(NAN);
        break;
      case Role::counter:
        counter_ = parse_counter(cell).value_or(NAN);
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

  /// Where the other numbers have the other decimal mark, "1,234" could be above a thousand.
  void take_odd_value(const TableColumn& column, std::string_view cell) {
    const auto number = parse_number(cell);
    const char other_mark = layout_->decimal_mark == ',' ? '.' : ',';
    if (number && (!layout_->decimal_mark || cell.find(other_mark) == std::string_view::npos)) {
      store(*column.channel, {&*number, 1});
    } else if (!is_missing(cell) && fault.empty()) {
      fault = concat(in_quotes(cell.substr(0, 40)), " under ", in_quotes(column.name),
                     number ? ", whose decimal mark differs from the other numbers'." : ", which is not a number.");
    }
  }

  void take_marker(std::size_t index, std::string_view cell) {
    const auto code = parse_number(cell);
    if (index < layout_->columns.size() && layout_->columns[index].channel) {
      row_[*layout_->columns[index].channel] = static_cast<float>(code.value_or(0));
      filled_ += filled_ > 0 || code ? 1 : 0;
    }
    if (!is_missing(cell) && code != 0) {
      rows.markers.push_back(
          {.row = rows.count, .column = index, .label = code ? plain_number(*code, 6) : cell_text(cell)});
    }
  }

  /// Rows may gain one field for a marker part-way through.
  void take_extra(std::size_t index) {
    const std::string_view cell = scanner_.take_cell();
    if (index == layout_->columns.size()) {
      take_marker(index, cell);
    } else if (!cell.empty() && fault.empty()) {
      fault = concat("more values than its ", layout_->columns.size(), " columns.");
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
    has_blanks = has_blanks || filled_ < row_.size();
    rows.values.insert(rows.values.end(), row_.begin(), row_.end());
    rows.times.push_back(time_);
    rows.counters.push_back(counter_);
    rows.segments.push_back(segment_);
    ++rows.count;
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

std::vector<RowParser> parsers_for(std::string_view text, const TableLayout& layout) {
  std::vector<RowParser> parsers;
  while (!text.empty()) {
    std::string_view rest = text.substr(std::min(part_bytes, text.size()));
    take_line(rest);
    parsers.emplace_back(text.substr(0, text.size() - rest.size()), layout);
    text = rest;
  }
  return parsers;
}

void append(TableRows& all, TableRows part, const TableLayout& layout) {
  all.values.insert(all.values.end(), part.values.begin(), part.values.end());
  for (const auto& [role, member] : {std::pair{Role::time, &TableRows::times},
                                     {Role::counter, &TableRows::counters},
                                     {Role::segment, &TableRows::segments}}) {
    if (std::ranges::find(layout.columns, role, &TableColumn::role) != layout.columns.end()) {
      (all.*member).insert((all.*member).end(), (part.*member).begin(), (part.*member).end());
    }
  }
  for (TableMarker& marker : part.markers) {
    marker.row += all.count;
    all.markers.push_back(std::move(marker));
  }
  for (const Index hole : part.holes) {
    all.holes.push_back(all.count + hole);
  }
  all.count += part.count;
}

/// A channel that is sampled more slowly than the EEG keeps its last value.
void hold_last_values(std::vector<float>& values, std::size_t width) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (std::isnan(values[index])) {
      values[index] = index < width ? 0 : values[index - width];
    }
  }
}

/// A CR that ends a block may have its LF in the next, so it waits for that.
std::string_view whole_lines(std::string_view block, const File& file) {
  const std::size_t end = block.find_last_of("\r\n", block.size() - (block.ends_with('\r') ? 2 : 1)) + 1;
  check_limit(file.path, end == 0 ? block.size() + 1 : 0, limits::line_bytes);
  return block.substr(0, end);
}

}  // namespace

TableRows read_rows(const TableStart::Body& body, const TableLayout& layout, const Context& context) {
  const File& file = body.file;
  const std::uint64_t size = file.bytes->size();
  const auto buffer = std::make_unique_for_overwrite<char[]>(std::min<std::uint64_t>(block_bytes, size));
  TableRows rows;
  std::uint64_t line = body.first_line;
  bool has_blanks = false;
  for (std::uint64_t offset = body.offset; offset < size;) {
    const std::span block(buffer.get(), std::min<std::uint64_t>(block_bytes, size - offset));
    file.bytes->read(offset, std::as_writable_bytes(block));
    const std::string_view read(block.data(), block.size());
    const std::string_view text = offset + read.size() == size ? read : whole_lines(read, file);
    std::vector<RowParser> parsers = parsers_for(text, layout);
    context.parallel_for(std::ssize(parsers), [&](Index part) { parsers[part].parse(); });
    if (offset == body.offset) {
      // Judged by the first rows, so that a table that is too large is refused at once.
      const double expected =
          1.05 * parsers.front().rows.values.size() * (size - offset) / std::min(part_bytes, text.size());
      check_limit(file.path, expected * sizeof(float), limits::unpacked_bytes);
      rows.values.reserve(static_cast<std::size_t>(expected));
    }
    for (RowParser& parser : parsers) {
      line += parser.lines;
      if (!parser.fault.empty()) {
        throw file_error(file.path, concat("has, in line ", line, ", ", parser.fault));
      }
      has_blanks = has_blanks || parser.has_blanks;
      append(rows, std::move(parser.rows), layout);
    }
    check_limit(file.path, 4.0 * rows.values.size(), limits::unpacked_bytes);
    offset += text.size();
  }
  if (has_blanks) {
    hold_last_values(rows.values, layout.channels.size());
  }
  return rows;
}

}  // namespace sulcus
