#pragma once

#include <string>

#include "io/host.hpp"

namespace sulcus {

/// Passes text through as it is, and unpacks nothing.
class PlainHost : public Host {
 public:
  [[nodiscard]] std::string decode(std::span<const std::byte> bytes, std::string_view) const override {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }
  /// Takes the bytes for their own inflated form, so that a fuzzer reaches what lies inside.
  [[nodiscard]] Tensor inflate(std::span<const std::byte> bytes, std::size_t limit) const override {
    return Tensor::of(decode(bytes.first(std::min(limit, bytes.size())), {}));
  }
  [[nodiscard]] Tensor mat5_from_hdf5(std::span<const std::byte> bytes, std::string_view) const override {
    return inflate(bytes, bytes.size());
  }
};

}  // namespace sulcus
