#include "io/tables/table_start.hpp"

#include <algorithm>

#include "io/bytes.hpp"
#include "io/limits.hpp"
#include "io/text_file.hpp"

namespace sulcus {

TableStart::TableStart(const File& file, const Host& host) : file_(file) {
  constexpr std::ptrdiff_t enough_lines = 60;
  for (std::size_t size = std::size_t{16} << 10U;; size *= 4) {
    const std::string bytes = read_start(file, size);
    text_ = host.decode(bytes_of(bytes), "utf-8");
    if (bytes.size() == file.bytes->size() || !is_text()) {
      break;
    }
    const auto lines = std::max(std::ranges::count(text_, '\n'), std::ranges::count(text_, '\r'));
    if (lines >= (size < limits::mebibyte ? enough_lines : 2) || size >= limits::line_bytes.most) {
      check_limit(file.path, lines == 0 ? size + 1 : 0, limits::line_bytes);
      text_.erase(text_.find_last_of("\r\n") + 1);
      break;
    }
  }
  if (is_text()) {
    grid_ = find_grid(text_);
  }
}

TableStart::Body TableStart::body(const Host& host) const {
  const LargeText whole = large_text(file_, text_, host);
  Body body{.file = whole.file, .offset = whole.offset + grid_->body_offset};
  for (std::string_view above = std::string_view(text_).substr(0, grid_->body_offset); !above.empty();
       take_line(above)) {
    ++body.first_line;
  }
  return body;
}

}  // namespace sulcus
