#include "io/identity.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "io/meanings.hpp"
#include "io/name_pattern.hpp"
#include "io/numbers.hpp"
#include "io/paths.hpp"
#include "io/reading.hpp"

namespace sulcus {
namespace {

constexpr std::string_view spacers = " _-.";

struct Keyword {
  std::string_view word;
  std::string Identity::* part;
};

/// Words that stand before a number. The plainest come first, and win: in "subject3_s2", 3 is the subject.
constexpr std::array keywords = std::to_array<Keyword>({
    {"subject", &Identity::subject},     {"subj", &Identity::subject},    {"sub", &Identity::subject},
    {"participant", &Identity::subject}, {"patient", &Identity::subject}, {"person", &Identity::subject},
    {"user", &Identity::subject},        {"vp", &Identity::subject},      {"session", &Identity::session},
    {"sess", &Identity::session},        {"ses", &Identity::session},     {"day", &Identity::session},
    {"visit", &Identity::session},       {"run", &Identity::run},         {"series", &Identity::run},
    {"block", &Identity::run},           {"trial", &Identity::run},       {"p", &Identity::subject},
    {"s", &Identity::subject},           {"r", &Identity::run},
});

constexpr std::array bids_keys = std::to_array<Keyword>(
    {{"sub-", &Identity::subject}, {"ses-", &Identity::session}, {"task-", &Identity::task}, {"run-", &Identity::run}});

void fill(std::string& part, std::string_view value) {
  if (part.empty()) {
    part = without_leading_zeros(value);
  }
}

/// The number after a whole word, as in "run4", "run_04" or "S015R04". `name` is in lower case.
std::string_view number_after(std::string_view name, std::string_view word) {
  for (auto at = name.find(word); at != std::string_view::npos; at = name.find(word, at + 1)) {
    std::string_view rest = name.substr(at + word.size());
    if (word.size() > 1 && !rest.empty() && spacers.find(rest.front()) != std::string_view::npos) {
      rest.remove_prefix(1);
    }
    const std::string_view digits(rest.begin(), std::ranges::find_if_not(rest, is_digit));
    const bool is_paradigm = word == "p" && digits == "300";
    if (!digits.empty() && !is_paradigm && (at == 0 || !is_letter(name[at - 1]))) {
      return digits;
    }
  }
  return {};
}

/// Single letters are trusted in a folder's name only where they are all of it, as in "S015".
void read_name(std::string_view name, bool is_folder, Identity& identity) {
  for (const std::string& entity : split(name, '_')) {
    for (const auto& [key, part] : bids_keys) {
      if (entity.starts_with(key)) {
        fill(identity.*part, std::string_view(entity).substr(key.size()));
      }
    }
  }
  const std::string letters = lower(name);
  for (const auto& [word, part] : keywords) {
    const std::string_view number = number_after(letters, word);
    if (!is_folder || word.size() > 1 || word.size() + number.size() == name.size()) {
      fill(identity.*part, number);
    }
  }
}

/// The length of the folders that all the paths share.
std::size_t shared_length(std::span<const std::string> paths) {
  std::string_view shared = paths.empty() ? std::string_view() : folder_of(paths.front());
  for (const std::string& path : paths) {
    shared = folder_of(std::string_view(shared.begin(), std::ranges::mismatch(shared, path).in1));
  }
  return shared.size();
}

/// "alice_2" is alice and 2. A name that is only a number has no run.
std::pair<std::string_view, std::string_view> name_and_number(std::string_view stem) {
  const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
  const std::string_view name = stem.substr(0, stem.substr(0, digits).find_last_not_of(spacers) + 1);
  return name.empty() ? std::pair(stem, std::string_view()) : std::pair(name, stem.substr(digits));
}

/// `path` starts below the folders that all files share.
void complete_from_layout(std::string_view path, Identity& identity) {
  const std::string_view stem = stem_of(path);
  const auto [name, number] = name_and_number(stem);
  const std::string_view folder = folder_of(path).substr(0, path.find('/'));
  const Identity before_number = identity_in_path(concat(name, "."));
  const Identity with_number = identity_in_path(file_name(path));
  const bool is_spelled_out = std::ranges::any_of(
      identity_parts, [&](const auto& part) { return before_number.*part.second != with_number.*part.second; });
  fill(identity.subject, folder.empty() ? name : folder);
  if (!is_spelled_out) {
    fill(identity.run, !folder.empty() && parse_integer(stem) ? stem : number);
  }
}

}  // namespace

std::string without_leading_zeros(std::string_view text) {
  if (!text.empty() && std::ranges::all_of(text, is_digit)) {
    text.remove_prefix(std::min(text.find_first_not_of('0'), text.size() - 1));
  }
  return std::string(text);
}

Identity identity_in_path(std::string_view path) {
  Identity identity;
  read_name(stem_of(path), false, identity);
  const std::vector<std::string> folders = split(folder_of(path), '/');
  // Folders above the subject's say nothing of this recording.
  for (auto folder = folders.rbegin(); folder != folders.rend() && identity.subject.empty(); ++folder) {
    read_name(*folder, true, identity);
  }
  return identity;
}

std::vector<Identity> identify(std::span<const std::string> paths, const Settings& reading) {
  const bool has_pattern = reading.has("pattern") && !trim(reading.text("pattern")).empty();
  const auto pattern = has_pattern ? std::optional(NamePattern(reading)) : std::nullopt;
  const std::size_t shared = shared_length(paths);
  std::vector<Identity> identities;
  for (const std::string& path : paths) {
    const auto matched = pattern ? pattern->match(path) : std::nullopt;
    Identity identity = matched ? *matched : identity_in_path(path);
    if (!matched || identity.subject.empty()) {
      fill(identity.subject, identity_in_path(path).subject);
      complete_from_layout(std::string_view(path).substr(shared), identity);
    }
    correct_identity(identity, path, reading);
    explain_task(path, identity);
    identities.push_back(std::move(identity));
  }
  return identities;
}

}  // namespace sulcus
