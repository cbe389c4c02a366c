#include "io/numbers.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

#include "base/text.hpp"

namespace sulcus {

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  const fast_float::parse_options options(
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus,
      text.find(',') == std::string_view::npos ? '.' : ',');
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto result = fast_float::from_chars_advanced(text.data(), end, value, options);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  const auto value = parse_number(text);
  if (!value || std::floor(*value) != *value || std::abs(*value) > 0x1p53) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(*value);
}

}  // namespace sulcus
