#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "base/tensor.hpp"
#include "io/byte_source.hpp"

namespace sulcus {

/// What the platform does for the readers. Only the engine's own thread may call it.
class Host {
 public:
  virtual ~Host() = default;
  /// To UTF-8, by the Encoding Standard's "decode": a byte-order mark overrules `encoding`, and a stray byte becomes
  /// U+FFFD.
  [[nodiscard]] virtual std::string decode(std::span<const std::byte> bytes, std::string_view encoding) const = 0;
  /// Inflates a zlib stream, and stops after `limit` bytes.
  [[nodiscard]] virtual Tensor inflate(std::span<const std::byte> bytes, std::size_t limit) const = 0;
  /// Rewrites a MAT 7.3 file, which is HDF5, as MAT 5. It keeps the variables and fields in the space-separated
  /// `names`.
  [[nodiscard]] virtual Tensor mat5_from_hdf5(std::span<const std::byte> bytes, std::string_view names) const = 0;
};

}  // namespace sulcus
