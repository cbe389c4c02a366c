#include "io/text_file.hpp"

#include <algorithm>

#include "io/bytes.hpp"
#include "io/limits.hpp"

namespace sulcus {

std::string read_text(const File& file, const Host& host) {
  check_limit(file.path, file.bytes->size(), limits::side_file_bytes);
  return host.decode(bytes_of(read_bytes(file, 0, file.bytes->size())), "utf-8");
}

LargeText large_text(const File& file, std::string_view start, const Host& host) {
  constexpr std::size_t mark_bytes = 3;
  if (const std::size_t offset = read_start(file, mark_bytes + start.size()).find(start); offset != std::string::npos) {
    return {.file = file, .offset = offset};
  }
  check_limit(file.path, file.bytes->size(), limits::decoded_bytes);
  std::string text = host.decode(bytes_of(read_bytes(file, 0, file.bytes->size())), "utf-8");
  return {.file = {file.path, memory_source(Tensor::of(std::move(text)))}};
}

std::string_view whole_lines(std::string_view block, const File& file) {
  // A CR that ends a block may have its LF in the next, so it waits for that.
  const std::size_t end = block.find_last_of("\r\n", block.size() - (block.ends_with('\r') ? 2 : 1)) + 1;
  check_limit(file.path, end == 0 ? block.size() + 1 : 0, limits::line_bytes);
  return block.substr(0, end);
}

Error not_text(std::string_view path) {
  return file_error(path, "is damaged, or is not UTF-8 text. If it is a table, save it as CSV UTF-8.");
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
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
