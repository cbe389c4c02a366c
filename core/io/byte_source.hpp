#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "base/tensor.hpp"

namespace sulcus {

/// Bytes that are read by range. Only the engine's own thread may read: pool threads can't see a page's files.
/// A read costs about 0.3 ms in a browser, so ask for few, large ranges.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  [[nodiscard]] virtual std::uint64_t size() const = 0;
  /// Fills all of `into`, or throws.
  virtual void read(std::uint64_t offset, std::span<std::byte> into) const = 0;
  /// How many bytes could be read in the time that one more call of `read` takes.
  [[nodiscard]] virtual std::size_t call_cost() const { return std::size_t{16} << 10U; }
  /// All its bytes, where they are in memory or worth keeping there.
  [[nodiscard]] virtual std::optional<Tensor> whole() const { return std::nullopt; }
};

struct File {
  /// With its folders, separated by "/".
  std::string path;
  std::shared_ptr<const ByteSource> bytes;
};

}  // namespace sulcus
