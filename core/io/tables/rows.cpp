#include "io/tables/rows.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/tables/row_parser.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

constexpr std::size_t part_bytes = std::size_t{128} << 10U;
/// A block holds a whole line at least.
constexpr std::size_t block_bytes = limits::line_bytes.most;

std::vector<ParsedLines> parse_block(std::string_view text, const TableLayout& layout, const Context& context) {
  std::vector<std::string_view> texts;
  while (!text.empty()) {
    std::string_view rest = text.substr(std::min(part_bytes, text.size()));
    take_line(rest);
    texts.push_back(text.substr(0, text.size() - rest.size()));
    text = rest;
  }
  std::vector<ParsedLines> parts(texts.size());
  context.parallel_for(std::ssize(parts), [&](Index part) { parts[part] = parse_lines(texts[part], layout); });
  return parts;
}

/// A label that is repeated in row after row is one marker.
/// V8 optimises a function between its calls, which would come too late as part of `read_rows`.
[[gnu::noinline]] void append_markers(TableRows& all, std::deque<TableMarker>& markers,
                                      std::vector<std::size_t>& last_in_column) {
  for (TableMarker& marker : markers) {
    marker.row += all.count;
    std::size_t& place = last_in_column[marker.column];
    if (TableMarker* const last = place < all.markers.size() ? &all.markers[place] : nullptr;
        last != nullptr && last->row + last->repeats + 1 == marker.row && last->label == marker.label &&
        marker.durations.empty()) {
      ++last->repeats;
    } else if (!marker.label.empty()) {
      place = all.markers.size();
      all.markers.push_back(std::move(marker));
    }
  }
}

void append(TableRows& all, const TableRows& part, const TableLayout& layout) {
  all.values.insert(all.values.end(), part.values.begin(), part.values.end());
  for (const auto& [role, member] : {std::pair{Role::time, &TableRows::times},
                                     {Role::counter, &TableRows::counters},
                                     {Role::segment, &TableRows::segments}}) {
    if (std::ranges::find(layout.columns, role, &TableColumn::role) != layout.columns.end()) {
      (all.*member).insert((all.*member).end(), (part.*member).begin(), (part.*member).end());
    }
  }
  for (const Index hole : part.holes) {
    all.holes.push_back(all.count + hole);
  }
  all.count += part.count;
  all.has_blanks = all.has_blanks || part.has_blanks;
  all.has_decimals = all.has_decimals || part.has_decimals;
  all.doubtful = all.doubtful.empty() ? part.doubtful : all.doubtful;
}

/// A channel that is sampled more slowly than the EEG keeps its last value.
void hold_last_values(std::vector<float>& values, std::size_t width) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (std::isnan(values[index])) {
      values[index] = index < width ? 0 : values[index - width];
    }
  }
}

}  // namespace

TableRows read_rows(const TableStart::Body& body, const TableLayout& layout, const Context& context) {
  const File& file = body.file;
  const std::uint64_t size = file.bytes->size();
  const auto buffer = std::make_unique_for_overwrite<char[]>(std::min<std::uint64_t>(block_bytes, size));
  TableRows rows;
  std::vector<std::size_t> last_in_column(layout.columns.size() + 1, SIZE_MAX);
  std::uint64_t line = body.first_line;
  for (std::uint64_t offset = body.offset; offset < size;) {
    const std::span block(buffer.get(), std::min<std::uint64_t>(block_bytes, size - offset));
    file.bytes->read(offset, std::as_writable_bytes(block));
    const std::string_view read(block.data(), block.size());
    const std::string_view text = offset + read.size() == size ? read : whole_lines(read, file);
    std::vector<ParsedLines> parts = parse_block(text, layout, context);
    if (offset == body.offset) {
      // Judged by the first rows, so that a table that is too large is refused at once.
      const double expected =
          1.05 * parts.front().rows.values.size() * (size - offset) / std::min(part_bytes, text.size());
      check_limit(file.path, expected * sizeof(float), limits::unpacked_bytes);
      rows.values.reserve(static_cast<std::size_t>(expected));
    }
    for (ParsedLines& part : parts) {
      line += part.lines;
      if (!part.fault.empty()) {
        throw file_error(file.path, concat("has, in line ", line, ", ", part.fault));
      }
      append_markers(rows, part.rows.markers, last_in_column);
      check_limit(file.path, rows.markers.size(), limits::events);
      append(rows, part.rows, layout);
    }
    check_limit(file.path, 4.0 * rows.values.size(), limits::unpacked_bytes);
    offset += text.size();
  }
  if (!rows.doubtful.empty() && !rows.has_decimals) {
    throw file_error(
        file.path,
        concat("has ", in_quotes(rows.doubtful),
               " among whole numbers, which may be thousands or a decimal. Save it without separators of thousands."));
  }
  if (rows.has_blanks) {
    hold_last_values(rows.values, layout.channels.size());
  }
  return rows;
}

}  // namespace sulcus
