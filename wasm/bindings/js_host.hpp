#pragma once

#include <emscripten/val.h>

#include "io/host.hpp"
#include "js_values.hpp"

namespace sulcus {

/// Calls the object that wasm/api/host.ts makes.
class JsHost final : public Host {
 public:
  explicit JsHost(emscripten::val host) : host_(std::move(host)) {}

  [[nodiscard]] std::string decode(std::span<const std::byte> bytes, std::string_view encoding) const override {
    return or_throw(host_.call<emscripten::val>("decode", copy_to_js(bytes), std::string(encoding))).as<std::string>();
  }

  [[nodiscard]] Tensor inflate(std::span<const std::byte> bytes, std::size_t limit) const override {
    return copy_from_js(
        or_throw(host_.call<emscripten::val>("inflate", copy_to_js(bytes), static_cast<double>(limit))));
  }

  [[nodiscard]] Tensor mat5_from_hdf5(std::span<const std::byte> bytes, std::string_view names) const override {
    return copy_from_js(or_throw(host_.call<emscripten::val>("mat5FromHdf5", view_of(bytes), std::string(names))));
  }

 private:
  emscripten::val host_;
};

}  // namespace sulcus
