#include "io/numbers.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

#include "base/text.hpp"

namespace sulcus {

const char* scan_number(std::string_view text, char decimal_mark, double& number) {
  const fast_float::parse_options options(
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus, decimal_mark);
  const auto result = fast_float::from_chars_advanced(text.data(), text.data() + text.size(), number, options);
  return result.ec == std::errc() && std::isfinite(number) ? result.ptr : nullptr;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  const char* const end = text.data() + text.size();
  double number = 0;
  const bool is_number =
      !text.empty() && (scan_number(text, '.', number) == end || scan_number(text, ',', number) == end);
  return is_number ? std::optional(number) : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  const auto value = parse_number(text);
  if (!value || std::floor(*value) != *value || std::abs(*value) > 0x1p53) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(*value);
}

std::string plain_number(double value, int decimals) {
  // Codes are nearly always whole, and printf is slow.
  if (value != 0 && std::abs(value) < 0x1p31 && std::floor(value) == value) {
    return std::to_string(static_cast<std::int32_t>(value));
  }
  std::string text = fixed(value, decimals);
  if (text.find('.') != std::string::npos) {
    text.erase(text.find_last_not_of('0') + 1);
    text.erase(text.find_last_not_of('.') + 1);
  }
  return text;
}

}  // namespace sulcus
