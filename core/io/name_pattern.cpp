#include "io/name_pattern.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/identity.hpp"
#include "io/paths.hpp"

namespace sulcus {

NamePattern::NamePattern(const Settings& reading) {
  std::string pattern = lower(trim(reading.text("pattern")));
  std::ranges::replace(pattern, '\\', '/');
  folders_ = std::ranges::count(pattern, '/');
  const auto refusal = [&] {
    return reading.error("pattern",
                         concat("The pattern ", in_quotes(reading.text("pattern")),
                                " needs {subject}, {session}, {task} or {run}, and no other braces."),
                         ErrorCode::bad_recipe);
  };
  if (pattern.find('{') == std::string::npos) {
    throw refusal();
  }
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '{') {
      tokens_.push_back(pattern[at] == '*' ? Token{} : Token{.letter = pattern[at]});
      continue;
    }
    const auto part = std::ranges::find_if(identity_parts, [&](const auto& candidate) {
      return std::string_view(pattern).substr(at + 1).starts_with(concat(candidate.first, "}"));
    });
    if (part == identity_parts.end()) {
      throw refusal();
    }
    tokens_.push_back({.part = part->second});
    at += part->first.size() + 1;
  }
}

std::optional<Identity> NamePattern::match(std::string_view path) const {
  std::string_view before = folder_of(path);
  for (std::size_t folder = 0; folder < folders_ && !before.empty(); ++folder) {
    before = folder_of(before.substr(0, before.size() - 1));
  }
  const std::string_view ending = path.substr(before.size());
  const auto identity = match_whole(without_extension(ending));
  return identity ? identity : match_whole(ending);
}

std::optional<Identity> NamePattern::match_whole(std::string_view text) const {
  const std::string letters = lower(text);
  const std::size_t size = text.size();
  // fits[t][i]: the tokens from t on match the text from i on. Backtracking could take exponential time.
  std::vector fits(tokens_.size() + 1, std::vector<bool>(size + 1));
  fits.back()[size] = true;
  for (std::size_t t = tokens_.size(); t-- > 0;) {
    const Token& token = tokens_[t];
    for (std::size_t i = size + 1; i-- > 0;) {
      const bool takes = i < size && (token.letter ? letters[i] == *token.letter : letters[i] != '/');
      const bool may_be_empty = !token.letter && token.part == nullptr;
      fits[t][i] =
          (may_be_empty && fits[t + 1][i]) || (takes && (fits[t + 1][i + 1] || (!token.letter && fits[t][i + 1])));
    }
  }
  if (!fits[0][0]) {
    return std::nullopt;
  }
  Identity identity;
  std::size_t from = 0;
  for (std::size_t t = 0; t < tokens_.size(); ++t) {
    const Token& token = tokens_[t];
    std::size_t to = from + (token.letter || token.part != nullptr ? 1 : 0);
    while (!fits[t + 1][to]) {
      ++to;
    }
    if (token.part != nullptr) {
      identity.*token.part = without_leading_zeros(text.substr(from, to - from));
    }
    from = to;
  }
  return identity;
}

}  // namespace sulcus
