#include "io/tables/table_start.hpp"

#include <algorithm>

#include "io/bytes.hpp"
#include "io/limits.hpp"
#include "io/text_file.hpp"

namespace sulcus {

TableStart::TableStart(const File& file, const Host& host) : file_(file) {
  constexpr std::ptrdiff_t enough_lines = 60;
  for (std::size_t size = std::size_t{16} << 10U;; size *= 4) {
    std::string bytes = read_start(file, size);
    const std::size_t read = bytes.size();
    is_utf16_ = is_utf16(bytes);
    text_ = text_of_bytes(std::move(bytes), host);
    mark_bytes_ = is_utf16_ ? 0 : read - text_.size();
    if (read == file.bytes->size() || text_.find('\0') != std::string::npos) {
      break;
    }
    const auto lines = std::max(std::ranges::count(text_, '\n'), std::ranges::count(text_, '\r'));
    if (lines >= (size < limits::mebibyte ? enough_lines : 2) || size >= limits::line_bytes.most) {
      check_limit(file.path, lines == 0 ? size + 1 : 0, limits::line_bytes);
      text_.erase(text_.find_last_of("\r\n") + 1);
      break;
    }
  }
  if (text_.find('\0') == std::string::npos) {
    grid_ = find_grid(text_);
  }
}

TableStart::Body TableStart::body(const Host& host) const {
  Body body{.file = file_, .offset = mark_bytes_ + grid_->body_offset};
  if (is_utf16_) {
    body.file.bytes = memory_source(Tensor::of(text_of_bytes(read_bytes(file_, 0, file_.bytes->size()), host)));
  }
  for (std::string_view above = std::string_view(text_).substr(0, grid_->body_offset); !above.empty();
       take_line(above)) {
    ++body.first_line;
  }
  return body;
}

}  // namespace sulcus
