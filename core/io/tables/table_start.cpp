#include "io/tables/table_start.hpp"

#include <algorithm>

#include "io/bytes.hpp"
#include "io/limits.hpp"
#include "io/text_file.hpp"

namespace sulcus {

TableStart::TableStart(const File& file, const Host& host) : file_(file) {
  constexpr std::ptrdiff_t enough_lines = 60;
  std::string bytes;
  for (std::size_t size = std::size_t{16} << 10U;; size *= 4) {
    bytes = read_start(file, size);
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
    constexpr std::size_t mark_bytes = 3;
    text_offset_ = std::string_view(bytes).substr(0, mark_bytes + text_.size()).find(text_);
    grid_ = find_grid(text_);
  }
}

TableStart::Body TableStart::body(const Host& host) const {
  Body body{.file = file_, .offset = grid_->body_offset};
  if (text_offset_ == std::string::npos) {
    check_limit(file_.path, file_.bytes->size(), limits::decoded_bytes);
    const std::string bytes = read_bytes(file_, 0, file_.bytes->size());
    body.file.bytes = memory_source(Tensor::of(host.decode(bytes_of(bytes), "utf-8")));
  } else {
    body.offset += text_offset_;
  }
  for (std::string_view above = std::string_view(text_).substr(0, grid_->body_offset); !above.empty();
       take_line(above)) {
    ++body.first_line;
  }
  return body;
}

}  // namespace sulcus
