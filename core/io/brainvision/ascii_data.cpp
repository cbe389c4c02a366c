#include "io/brainvision/ascii_data.hpp"

#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

/// Returns false at a word that is no number.
bool append_numbers(std::string_view line, const AsciiLayout& layout, std::vector<double>& values) {
  const bool has_points =
      line.find('.', layout.skip_columns > 0 ? line.find_first_of(" \t;") : 0) != std::string_view::npos;
  const bool commas_separate = has_points && !layout.decimal_comma;
  const auto separates = [&](char letter) {
    return letter == ' ' || letter == '\t' || letter == ';' || (commas_separate && letter == ',');
  };
  const char* const end = std::to_address(line.end());
  const char* at = std::to_address(std::ranges::find_if_not(line, separates));
  for (std::int64_t column = 0; at != end && column < layout.skip_columns; ++column) {
    at = std::find_if_not(std::find_if(at, end, separates), end, separates);
  }
  while (at != end) {
    at = scan_number({at, end}, has_points ? '.' : ',', values.emplace_back());
    if (at == nullptr || (at != end && !separates(*at))) {
      return false;
    }
    at = std::find_if_not(at, end, separates);
  }
  return true;
}

}  // namespace

StoredArray read_ascii_data(const File& file, const AsciiLayout& layout, const Host& host) {
  constexpr std::size_t sample_bytes = 1024;
  const LargeText whole = large_text(file, host.decode(bytes_of(read_start(file, sample_bytes)), "utf-8"), host);
  const std::string text = read_bytes(whole.file, whole.offset, whole.file.bytes->size() - whole.offset);
  std::vector<double> values;
  std::uint64_t lines = 0;
  std::uint64_t width = layout.vectorized ? 0 : layout.channels;
  std::int64_t line_number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (++line_number <= layout.skip_lines || trim(line).empty()) {
      continue;
    }
    const bool all_numbers = append_numbers(line, layout, values);
    width = width == 0 ? values.size() : width;
    if (!all_numbers || values.size() != ++lines * width) {
      throw file_error(file.path,
                       concat("should have ", width, " numbers in line ", line_number, ", and nothing else."));
    }
    if (lines == 1) {
      // Growing by steps would hold the values twice.
      const double expected = 1.1 * width * text.size() / line.size();
      values.reserve(static_cast<std::size_t>(std::min(expected, limits::unpacked_bytes.most / 8.0)));
    }
    check_limit(file.path, 8.0 * values.size(), limits::unpacked_bytes);
  }
  if (layout.vectorized && lines != layout.channels) {
    throw file_error(file.path,
                     concat("has ", counted(lines, "line"), " of numbers for ", layout.channels, " channels."));
  }
  return {.file = {file.path, memory_source(Tensor::of(std::move(values)))},
          .shape = {layout.channels, layout.vectorized ? width : lines},
          .column_major = !layout.vectorized,
          .in_memory = true};
}

}  // namespace sulcus
