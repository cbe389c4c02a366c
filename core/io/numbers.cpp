#include "io/numbers.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

#include "base/text.hpp"

namespace sulcus {

const char* scan_number(const char* start, const char* end, char decimal_mark, double& number) {
  // Short whole numbers fill most large tables, and need none of the general parser's work.
  constexpr std::ptrdiff_t most_digits = 9;
  const char* const digits = start + (start != end && *start == '-' ? 1 : 0);
  const char* at = digits;
  std::int32_t whole = 0;
  for (; at != end && is_digit(*at) && at - digits < most_digits; ++at) {
    whole = (whole * 10) + (*at - '0');
  }
  if (at != digits && at != end && *at != decimal_mark && !is_digit(*at) && !is_letter(*at)) {
    number = digits == start ? whole : -whole;
    return at;
  }
  const fast_float::parse_options options(
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus, decimal_mark);
  const auto result = fast_float::from_chars_advanced(start, end, number, options);
  return result.ec == std::errc() && std::isfinite(number) ? result.ptr : nullptr;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  const char* const end = text.data() + text.size();
  const char decimal_mark = text.find(',') == std::string_view::npos ? '.' : ',';
  double number = 0;
  return !text.empty() && scan_number(text.data(), end, decimal_mark, number) == end ? std::optional(number)
                                                                                     : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  const auto value = parse_number(text);
  if (!value || std::floor(*value) != *value || std::abs(*value) > 0x1p53) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(*value);
}

std::string plain_number(double value, int decimals) {
  std::string text = fixed(value, decimals);
  if (text.find('.') != std::string::npos) {
    text.erase(text.find_last_not_of('0') + 1);
    text.erase(text.find_last_not_of('.') + 1);
  }
  return text;
}

}  // namespace sulcus
