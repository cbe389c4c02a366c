#include "io/brainvision/ini_file.hpp"

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/limits.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

/// What a byte-order mark or the Codepage entry says; otherwise Windows-1252.
std::string read_in_codepage(const File& file, const Host& host) {
  std::string text = read_text(file, host);
  const bool had_mark = text.size() != file.bytes->size();
  for (std::string_view rest = text; !had_mark && !rest.empty();) {
    std::string_view line = take_line(rest);
    if (equal_ignoring_case(trim(take_until(line, '=')), "codepage") && equal_ignoring_case(trim(line), "utf-8")) {
      return text;
    }
  }
  return had_mark ? text : host.decode(bytes_of(text), "windows-1252");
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
      check_limit(file.path, entries_.size() + 1, limits::events);
      by_key_[concat(section, "/", lower(trim(take_until(line, '='))))] = entries_.size();
      entries_.emplace_back(section, trim(line));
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
    const std::string_view coded = trim(take_until(entry, ','));
    for (std::size_t at = 0; at < coded.size(); ++at) {
      const bool is_comma = coded.substr(at).starts_with("\\1");
      field += is_comma || coded[at] == '\1' ? ',' : coded[at];
      at += is_comma ? 1 : 0;
    }
  }
  return fields;
}

}  // namespace sulcus
