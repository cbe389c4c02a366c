#include "io/brainvision/ascii_data.hpp"

#include <algorithm>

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
  const bool commas_separate = !layout.decimal_comma && line.find('.') != std::string_view::npos;
  const auto separates = [&](char letter) {
    return letter == ' ' || letter == '\t' || letter == ';' || (commas_separate && letter == ',');
  };
  const auto* at = std::ranges::find_if_not(line.data(), line.data() + line.size(), separates);
  const auto* const end = line.data() + line.size();
  for (std::int64_t column = 0; at != end; ++column) {
    const auto* const word_end = std::find_if(at, end, separates);
    if (column >= layout.skip_columns) {
      const auto value = parse_number({at, word_end});
      if (!value) {
        return false;
      }
      values.push_back(*value);
    }
    at = std::find_if_not(word_end, end, separates);
  }
  return true;
}

}  // namespace

StoredArray read_ascii_data(const File& file, const AsciiLayout& layout, const Host& host) {
  const std::string text = text_of_bytes(read_bytes(file, 0, file.bytes->size()), host);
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
