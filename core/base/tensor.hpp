#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace sulcus {

enum class ElementType : std::uint8_t { u8, i32, i64, f32, f64 };

std::size_t size_of(ElementType type);

template <class T>
constexpr ElementType element_type() {
  if constexpr (std::is_same_v<T, double>) {
    return ElementType::f64;
  } else if constexpr (std::is_same_v<T, float>) {
    return ElementType::f32;
  } else if constexpr (std::is_same_v<T, std::int64_t>) {
    return ElementType::i64;
  } else if constexpr (std::is_same_v<T, std::int32_t>) {
    return ElementType::i32;
  } else {
    static_assert(sizeof(T) == 1, "A tensor holds bytes, int32, int64, float or double");
    return ElementType::u8;
  }
}

/// A row-major array on its way into or out of the engine, or of a saved model. Copies share the values.
class Tensor {
 public:
  using Shape = std::vector<std::ptrdiff_t>;

  Tensor() = default;
  /// A view of `bytes`, which `owner` keeps alive. Throws if the shape doesn't match their number.
  Tensor(ElementType type, Shape shape, std::span<const std::byte> bytes, std::shared_ptr<const void> owner);

  /// Takes over a vector, a string or a row-major Eigen matrix. Without a shape it has one dimension.
  template <class Values>
  static Tensor of(Values values, Shape shape = {}) {
    const auto owner = std::make_shared<Values>(std::move(values));
    const std::span view(owner->data(), static_cast<std::size_t>(owner->size()));
    using Element = typename decltype(view)::value_type;
    Tensor tensor(element_type<Element>(), shape.empty() ? Shape{std::ssize(view)} : std::move(shape),
                  std::as_bytes(view), owner);
    tensor.taken_over_ = owner.get();
    return tensor;
  }

  /// What `of` took over, if it is of this type and no other tensor shares it.
  template <class Values>
  [[nodiscard]] Values* sole_owner() {
    Values* const* const values = std::any_cast<Values*>(&taken_over_);
    return values != nullptr && owner_.use_count() == 1 ? *values : nullptr;
  }

  [[nodiscard]] ElementType type() const { return type_; }
  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

  /// Throws if the tensor holds another type.
  template <class T>
  [[nodiscard]] std::span<const T> values() const {
    require(element_type<T>());
    return {reinterpret_cast<const T*>(bytes_.data()), bytes_.size() / sizeof(T)};
  }

 private:
  void require(ElementType type) const;

  ElementType type_ = ElementType::u8;
  Shape shape_{0};
  std::span<const std::byte> bytes_;
  std::shared_ptr<const void> owner_;
  std::any taken_over_;
};

using Tensors = std::map<std::string, Tensor>;

/// Throws an error that names a missing tensor.
const Tensor& tensor_named(const Tensors& tensors, const std::string& name);

}  // namespace sulcus
