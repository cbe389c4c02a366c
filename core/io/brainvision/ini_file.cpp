#include "io/brainvision/ini_file.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/limits.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

/// What the Codepage entry says; otherwise Windows-1252.
std::string_view codepage_of(std::string_view bytes) {
  while (!bytes.empty()) {
    std::string_view line = take_line(bytes);
    if (equal_ignoring_case(trim(take_until(line, '=')), "codepage")) {
      return lower(line).find("utf") == std::string::npos ? "windows-1252" : "utf-8";
    }
  }
  return "windows-1252";
}

std::string read_in_codepage(const File& file, const Host& host) {
  check_limit(file.path, file.bytes->size(), limits::side_file_bytes);
  const std::string bytes = read_bytes(file, 0, file.bytes->size());
  check_limit(file.path, std::ranges::count(bytes, '='), limits::events);
  return without_hard_spaces(host.decode(bytes_of(bytes), codepage_of(bytes)));
}

std::string_view unquoted(std::string_view value) {
  const bool is_quoted = value.starts_with('"') && value.find('"', 1) == value.size() - 1;
  return is_quoted ? value.substr(1, value.size() - 2) : value;
}

}  // namespace

IniFile::IniFile(const File& file, const Host& host) {
  const std::string text = read_in_codepage(file, host);
  std::string section;
  // The comment section is free text, and may look like anything.
  for (std::string_view rest = text; !rest.empty() && section != "comment";) {
    std::string_view line = trim(take_line(rest));
    if (line.starts_with('[')) {
      section = lower(trim(line.substr(1, std::min<std::size_t>(line.find(']') - 1, 64))));
    } else if (!line.starts_with(';') && line.find('=') != std::string_view::npos) {
      by_key_[concat(section, "/", lower(trim(take_until(line, '='))))] = entries_.size();
      entries_.emplace_back(section, unquoted(trim(line)));
    }
  }
}

std::string IniFile::text(std::string_view section, std::string_view key) const {
  const auto found = by_key_.find(concat(section, "/", key));
  return found == by_key_.end() ? std::string() : entries_[found->second].second;
}

std::vector<std::string> IniFile::values(std::string_view section) const {
  std::vector<std::string> values;
  for (const auto& [name, value] : entries_) {
    if (name == section) {
      values.push_back(value);
    }
  }
  return values;
}

std::vector<std::string> entry_fields(std::string_view entry, std::size_t count) {
  std::vector<std::string> fields(count);
  for (std::string& field : fields) {
    const std::string_view coded = unquoted(trim(take_until(entry, ',')));
    for (std::size_t at = 0; at < coded.size(); ++at) {
      const bool is_comma = coded.substr(at).starts_with("\\1");
      field += is_comma || coded[at] == '\1' ? ',' : coded[at];
      at += is_comma ? 1 : 0;
    }
  }
  return fields;
}

}  // namespace sulcus
