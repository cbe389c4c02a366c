#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <numeric>

namespace sulcus {
namespace {

constexpr std::string_view digits = "0123456789";

char to_lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

std::string printed(const char* format, int precision, double value) {
  std::array<char, 400> buffer{};
  std::snprintf(buffer.data(), buffer.size(), format, precision, value);
  return buffer.data();
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (to_lower(letter) == to_lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

/// Takes the digits at the front of `text`, and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
  const std::string_view number = text.substr(0, text.find_first_not_of(digits));
  text.remove_prefix(number.size());
  return number.substr(std::min(number.find_first_not_of('0'), number.size()));
}

bool starts_with_digit(std::string_view text) { return text.front() >= '0' && text.front() <= '9'; }

}  // namespace

std::string to_text(double value) { return printed("%.*g", 6, value); }

std::string fixed(double value, int decimals) { return printed("%.*f", decimals, value); }

std::string percent(double share, int decimals) { return fixed(100 * share, decimals) + " %"; }

std::string in_quotes(std::string_view text) { return concat("\"", text, "\""); }

std::string counted(std::size_t count, std::string_view noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string lower(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), to_lower);
  return result;
}

std::string_view trim(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\0'; };
  const auto first = std::ranges::find_if_not(text, is_blank);
  return {first, std::find_if_not(text.rbegin(), std::make_reverse_iterator(first), is_blank).base()};
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.emplace_back(text);
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string result;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    result.append(i == 0 ? "" : separator).append(parts[i]);
  }
  return result;
}

std::string listed(std::span<const std::string> items, std::size_t most) {
  if (items.size() < 2) {
    return items.empty() ? "none" : items.front();
  }
  if (items.size() - 1 > most) {
    return concat(join(items.first(most), ", "), " and ", items.size() - most, " more");
  }
  return concat(join(items.first(items.size() - 1), ", "), " and ", items.back());
}

std::vector<std::string> by_likeness(std::string_view word, std::span<const std::string> candidates) {
  // Likeness shows in the first letters, and a very long word would make this slow.
  constexpr std::size_t compared = 64;
  std::vector<std::pair<std::size_t, std::size_t>> ranks;
  ranks.reserve(candidates.size());
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    ranks.emplace_back(edit_distance(word.substr(0, compared), candidates[i].substr(0, compared)), i);
  }
  std::ranges::sort(ranks);
  std::vector<std::string> result;
  result.reserve(ranks.size());
  for (const auto& [distance, index] : ranks) {
    result.push_back(candidates[index]);
  }
  return result;
}

bool natural_less(std::string_view a, std::string_view b) {
  const bool less_as_spelled = a < b;
  while (!a.empty() && !b.empty()) {
    if (starts_with_digit(a) && starts_with_digit(b)) {
      const std::string_view x = take_number(a);
      const std::string_view y = take_number(b);
      if (x != y) {
        return x.size() == y.size() ? x < y : x.size() < y.size();
      }
    } else if (a.front() != b.front()) {
      return a < b;
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.empty() && b.empty() ? less_as_spelled : a.empty();
}

}  // namespace sulcus
