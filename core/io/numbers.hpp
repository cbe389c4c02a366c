#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sulcus {

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
inline bool is_letter(char letter) { return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z'); }

/// Reads the finite number that the text starts with, and returns where it ends; or null.
const char* scan_number(std::string_view text, char decimal_mark, double& number);
/// A finite number that is all of `text` but for spaces, with a point or a comma before its decimals.
std::optional<double> parse_number(std::string_view text);
/// The same, if it is whole and within ±2^53.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// Decimal digits without an exponent or trailing zeros.
std::string plain_number(double value, int decimals);

}  // namespace sulcus
