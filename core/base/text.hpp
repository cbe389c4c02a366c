#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sulcus {

/// Up to six significant digits, without trailing zeros.
std::string to_text(double value);
inline std::string to_text(std::string_view text) { return std::string(text); }
std::string to_text(std::integral auto value) { return std::to_string(value); }

/// Joins texts and numbers into one message. A `char` counts as a number.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string result;
  (result.append(to_text(parts)), ...);
  return result;
}

std::string fixed(double value, int decimals);
/// 0.573 becomes "57.3 %".
std::string percent(double share, int decimals = 1);
std::string in_quotes(std::string_view text);
/// "1 trial", "2 trials".
std::string counted(std::size_t count, std::string_view noun);

std::string lower(std::string_view text);
std::string_view trim(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);
/// "C1, C2 and C4", or past `most` items "C1, C2, C4, C5 and 59 more".
std::string listed(std::span<const std::string> items, std::size_t most = 4);

/// `candidates`, with those spelled most like `word` first.
std::vector<std::string> by_likeness(std::string_view word, std::span<const std::string> candidates);
/// Orders runs of digits by their value, so that "S2" comes before "S10".
bool natural_less(std::string_view a, std::string_view b);

}  // namespace sulcus
