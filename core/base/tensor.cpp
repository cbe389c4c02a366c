#include "base/tensor.hpp"

#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace sulcus {

std::size_t size_of(ElementType type) {
  constexpr std::array<std::size_t, 5> sizes{1, 4, 8, 4, 8};
  return sizes.at(static_cast<std::size_t>(type));
}

Tensor::Tensor(ElementType type, Shape shape, std::span<const std::byte> bytes, std::shared_ptr<const void> owner)
    : type_(type), shape_(std::move(shape)), bytes_(bytes), owner_(std::move(owner)) {
  // In floating point, so that no shape from a file can overflow into the right size.
  auto expected = static_cast<double>(size_of(type));
  bool negative = false;
  for (const std::ptrdiff_t extent : shape_) {
    expected *= static_cast<double>(extent);
    negative = negative || extent < 0;
  }
  if (negative || expected != static_cast<double>(bytes.size())) {
    throw Error(ErrorCode::mismatch, "An array's shape does not match its number of values.");
  }
}

void Tensor::require(ElementType type) const {
  constexpr std::array names{"bytes", "int32", "int64", "float32", "float64"};
  if (type != type_) {
    throw Error(ErrorCode::mismatch, concat("Expected an array of ", names.at(static_cast<std::size_t>(type)),
                                            ", not of ", names.at(static_cast<std::size_t>(type_)), "."));
  }
}

const Tensor& tensor_named(const Tensors& tensors, const std::string& name) {
  const auto found = tensors.find(name);
  if (found == tensors.end()) {
    throw Error(ErrorCode::mismatch, concat("The array ", in_quotes(name), " is missing."));
  }
  return found->second;
}

}  // namespace sulcus
