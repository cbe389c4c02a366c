#include "io/samples.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <type_traits>

namespace sulcus {
namespace {

static_assert(std::endian::native == std::endian::little);

using Int24 = std::array<std::byte, 3>;

template <class Stored>
auto load(const std::byte* from) {
  if constexpr (std::is_same_v<Stored, Int24>) {
    return (load<std::int8_t>(from + 2) * 65536) + load<std::uint16_t>(from);
  } else {
    Stored stored;
    std::memcpy(&stored, from, sizeof stored);
    return stored;
  }
}

/// Calls `use` with a value of the type that is stored.
template <class Use>
auto with_type(SampleType type, const Use& use) {
  switch (type) {
    case SampleType::i8:
      return use(std::int8_t{});
    case SampleType::u8:
      return use(std::uint8_t{});
    case SampleType::i16:
      return use(std::int16_t{});
    case SampleType::u16:
      return use(std::uint16_t{});
    case SampleType::i24:
      return use(Int24{});
    case SampleType::i32:
      return use(std::int32_t{});
    case SampleType::u32:
      return use(std::uint32_t{});
    case SampleType::i64:
      return use(std::int64_t{});
    case SampleType::u64:
      return use(std::uint64_t{});
    case SampleType::f32:
      return use(float{});
    case SampleType::f64:
      break;
  }
  return use(double{});
}

template <class Stored, class Scale>
void convert(const std::byte* __restrict from, std::size_t stride, float* __restrict to, std::size_t count,
             Scale scale) {
  // With a stride that it knows, the compiler vectorises the loop.
  if (stride == sizeof(Stored)) {
    for (std::size_t index = 0; index < count; ++index) {
      to[index] = scale(load<Stored>(from + (index * sizeof(Stored))));
    }
  } else {
    for (std::size_t index = 0; index < count; ++index) {
      to[index] = scale(load<Stored>(from + (index * stride)));
    }
  }
}

}  // namespace

std::size_t size_of(SampleType type) {
  return with_type(type, [](auto stored) { return sizeof stored; });
}

SampleDecoder::SampleDecoder(SampleType type, SampleScale scale)
    : scale_(scale), origin_(std::nearbyint(-scale.shift / scale.gain)), rest_((origin_ * scale.gain) + scale.shift) {
  with_type(type, [&]<class Stored>(Stored) {
    convert_ = convert_wide<Stored>;
    // float32 holds these exactly, and is quicker.
    if constexpr (sizeof(Stored) <= sizeof(Int24) || std::is_same_v<Stored, float>) {
      if (std::abs(origin_) <= 0x1p23) {
        convert_ = convert_narrow<Stored>;
      }
    }
  });
}

/// Counting from the origin keeps float32 from cancelling digits.
template <class Stored>
void SampleDecoder::convert_narrow(const SampleDecoder& decoder, const std::byte* from, std::size_t stride,
                                   std::span<float> to) {
  const auto origin = static_cast<float>(decoder.origin_);
  const auto gain = static_cast<float>(decoder.scale_.gain);
  const auto rest = static_cast<float>(decoder.rest_);
  convert<Stored>(from, stride, to.data(), to.size(),
                  [=](auto stored) { return ((static_cast<float>(stored) - origin) * gain) + rest; });
}

template <class Stored>
void SampleDecoder::convert_wide(const SampleDecoder& decoder, const std::byte* from, std::size_t stride,
                                 std::span<float> to) {
  convert<Stored>(from, stride, to.data(), to.size(), [scale = decoder.scale_](auto stored) {
    return static_cast<float>((static_cast<double>(stored) * scale.gain) + scale.shift);
  });
}

double decode_number(SampleType type, const std::byte* from) {
  return with_type(type, [&]<class Stored>(Stored) { return static_cast<double>(load<Stored>(from)); });
}

}  // namespace sulcus
