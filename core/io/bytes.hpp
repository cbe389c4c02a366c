#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/tensor.hpp"
#include "io/byte_source.hpp"

namespace sulcus {

std::shared_ptr<const ByteSource> memory_source(Tensor bytes);

inline std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

/// Throws, and names the file, unless it holds this range.
void require_range(const File& file, std::uint64_t offset, std::uint64_t count);
std::string read_bytes(const File& file, std::uint64_t offset, std::uint64_t count);
/// The first `most` bytes, or all of a shorter file.
std::string read_start(const File& file, std::size_t most);

/// Equally spaced ranges of a file, such as one signal's part of each record.
struct Pieces {
  std::uint64_t offset = 0;
  std::size_t length = 0;
  std::uint64_t stride = 0;
  std::ptrdiff_t count = 0;
};

/// Consecutive pieces in memory.
struct PieceBatch {
  std::ptrdiff_t first = 0;
  std::ptrdiff_t count = 0;
  const std::byte* bytes = nullptr;
  std::size_t stride = 0;

  [[nodiscard]] const std::byte* piece(std::ptrdiff_t index) const { return bytes + (index * stride); }
};

/// Visits the pieces in order. It reads through the gaps between them where that is quicker than a call for each.
void read_pieces(const File& file, const Pieces& pieces, const std::function<void(const PieceBatch&)>& visit);

}  // namespace sulcus
