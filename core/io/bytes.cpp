#include "io/bytes.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "io/limits.hpp"

namespace sulcus {
namespace {

class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(Tensor bytes) : bytes_(std::move(bytes)) {}

  [[nodiscard]] std::uint64_t size() const override { return bytes_.bytes().size(); }

  void read(std::uint64_t offset, std::span<std::byte> into) const override {
    if (offset > size() || into.size() > size() - offset) {
      throw Error(ErrorCode::internal, "A read went past the end of its bytes.");
    }
    std::ranges::copy(bytes_.bytes().subspan(offset, into.size()), into.begin());
  }

  [[nodiscard]] std::size_t call_cost() const override { return 4096; }
  [[nodiscard]] std::optional<Tensor> whole() const override { return bytes_; }

 private:
  Tensor bytes_;
};

}  // namespace

std::shared_ptr<const ByteSource> memory_source(Tensor bytes) {
  return std::make_shared<MemorySource>(std::move(bytes));
}

void require_range(const File& file, std::uint64_t offset, std::uint64_t count) {
  if (offset > file.bytes->size() || count > file.bytes->size() - offset) {
    throw file_error(file.path, "is cut short: it ends before the data that it announces.");
  }
}

std::string read_bytes(const File& file, std::uint64_t offset, std::uint64_t count) {
  require_range(file, offset, count);
  check_limit(file.path, count, limits::unpacked_bytes);
  std::string bytes(count, '\0');
  if (count > 0) {
    file.bytes->read(offset, std::as_writable_bytes(std::span(bytes)));
  }
  return bytes;
}

std::string read_start(const File& file, std::size_t most) {
  return read_bytes(file, 0, std::min<std::uint64_t>(most, file.bytes->size()));
}

void read_pieces(const File& file, const Pieces& pieces, const std::function<void(const PieceBatch&)>& visit) {
  if (pieces.count == 0 || pieces.length == 0) {
    return;
  }
  require_range(file, pieces.offset, ((pieces.count - 1) * pieces.stride) + pieces.length);
  if (const auto whole = pieces.stride * pieces.count > file.bytes->size() / 2 ? file.bytes->whole() : std::nullopt) {
    visit({.count = pieces.count,
           .bytes = &whole->bytes()[pieces.offset],
           .stride = static_cast<std::size_t>(pieces.stride)});
    return;
  }
  const std::size_t call_cost = file.bytes->call_cost();
  const bool through_gaps = pieces.count > 1 && pieces.stride <= pieces.length + call_cost;
  const std::size_t stride = through_gaps ? pieces.stride : pieces.length;
  const auto fitting = static_cast<std::ptrdiff_t>(16 * call_cost / stride);
  const std::ptrdiff_t most = through_gaps ? std::clamp<std::ptrdiff_t>(fitting, 1, pieces.count) : 1;
  const auto buffer = std::make_unique_for_overwrite<std::byte[]>(((most - 1) * stride) + pieces.length);
  for (std::ptrdiff_t first = 0; first < pieces.count; first += most) {
    const std::ptrdiff_t count = std::min(most, pieces.count - first);
    file.bytes->read(pieces.offset + (first * pieces.stride), {buffer.get(), ((count - 1) * stride) + pieces.length});
    visit({.first = first, .count = count, .bytes = buffer.get(), .stride = stride});
  }
}

}  // namespace sulcus
