#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "io/byte_source.hpp"

namespace sulcus {

/// Walks through a file in small steps. Going past its end is an error that names it.
class Cursor {
 public:
  explicit Cursor(File file, std::uint64_t position = 0) : file_(std::move(file)), position_(position) {}

  [[nodiscard]] const File& file() const { return file_; }
  [[nodiscard]] std::uint64_t position() const { return position_; }
  void seek(std::uint64_t position) { position_ = position; }
  /// Passes over bytes without reading them.
  void skip(std::uint64_t count);
  /// The view lasts until the next call.
  std::string_view take(std::uint64_t count);

  /// Little-endian.
  template <class Number>
  Number take() {
    Number number;
    std::memcpy(&number, take(sizeof number).data(), sizeof number);
    return number;
  }

 private:
  File file_;
  std::uint64_t position_;
  std::string buffer_;
  std::uint64_t buffer_start_ = 0;
};

}  // namespace sulcus
