#pragma once

#include <emscripten/val.h>

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/matrix.hpp"
#include "base/tensor.hpp"

namespace sulcus {

/// A Uint8Array over the heap. It is good only until the heap next grows.
inline emscripten::val view_of(std::span<const std::byte> bytes) {
  return emscripten::val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const unsigned char*>(bytes.data())));
}

/// Unlike `slice`, the constructor doesn't fill the copy with zeros first.
inline emscripten::val copy_to_js(std::span<const std::byte> bytes) {
  return emscripten::val::global("Uint8Array").new_(view_of(bytes));
}

/// As a matrix, which a request can then take over.
template <class Scalar>
Tensor matrix_from_js(const emscripten::val& array, const Tensor::Shape& shape) {
  RowMajor<Scalar> matrix(shape[0], shape[1]);
  view_of(std::as_bytes(std::span(matrix.data(), matrix.size()))).template call<void>("set", array);
  return to_tensor(std::move(matrix));
}

/// Copies a Uint8Array. Without a shape the tensor has one dimension.
inline Tensor copy_from_js(const emscripten::val& array, ElementType type = ElementType::u8, Tensor::Shape shape = {}) {
  const auto size = array["length"].as<std::size_t>();
  if (shape.size() == 2 && shape[0] > 0 && 1.0 * shape[0] * shape[1] * size_of(type) == size) {
    if (type == ElementType::f32) {
      return matrix_from_js<float>(array, shape);
    }
    if (type == ElementType::f64) {
      return matrix_from_js<double>(array, shape);
    }
  }
  const std::shared_ptr<std::byte[]> owner = std::make_unique_for_overwrite<std::byte[]>(size);
  const std::span bytes(owner.get(), size);
  view_of(bytes).call<void>("set", array);
  if (shape.empty()) {
    shape = {static_cast<std::ptrdiff_t>(size / size_of(type))};
  }
  return {type, std::move(shape), bytes, owner};
}

/// C++ can't catch a JavaScript exception, so the API's callbacks return theirs. This throws it on as the core's own.
inline emscripten::val or_throw(emscripten::val result) {
  if (result.instanceof(emscripten::val::global("Error"))) {
    throw Error(ErrorCode::bad_file, result["message"].as<std::string>());
  }
  return result;
}

}  // namespace sulcus
