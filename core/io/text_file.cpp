#include "io/text_file.hpp"

#include <algorithm>

#include "io/bytes.hpp"
#include "io/limits.hpp"

namespace sulcus {

bool is_utf16(std::string_view start) { return start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF"); }

std::string text_of_bytes(std::string bytes, const Host& host) {
  if (is_utf16(bytes)) {
    return host.decode(bytes_of(bytes), bytes.starts_with('\xFF') ? "utf-16le" : "utf-16be");
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    bytes.erase(0, 3);
  }
  return bytes;
}

std::string read_text(const File& file, const Host& host) {
  check_limit(file.path, file.bytes->size(), limits::side_file_bytes);
  return text_of_bytes(read_bytes(file, 0, file.bytes->size()), host);
}

std::string_view take_until(std::string_view& text, char end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, ends_line));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

}  // namespace sulcus
