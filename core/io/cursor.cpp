#include "io/cursor.hpp"

#include <algorithm>

#include "io/bytes.hpp"

namespace sulcus {

void Cursor::skip(std::uint64_t count) {
  require_range(file_, position_, count);
  position_ += count;
}

std::string_view Cursor::take(std::uint64_t count) {
  const std::uint64_t into_buffer = position_ - buffer_start_;
  if (position_ < buffer_start_ || into_buffer > buffer_.size() || count > buffer_.size() - into_buffer) {
    require_range(file_, position_, count);
    const std::uint64_t ahead = std::min<std::uint64_t>(file_.bytes->call_cost(), file_.bytes->size() - position_);
    buffer_ = read_bytes(file_, position_, std::max(count, ahead));
    buffer_start_ = position_;
  }
  const std::string_view taken = std::string_view(buffer_).substr(position_ - buffer_start_, count);
  position_ += count;
  return taken;
}

}  // namespace sulcus
