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

template <class Stored>
void convert(const std::byte* from, std::size_t stride, SampleScale scale, std::span<float> to) {
  if constexpr (sizeof(Stored) <= sizeof(Int24) || std::is_same_v<Stored, float>) {
    // float32 holds these exactly, and is quicker. Counting from the stored zero keeps it from cancelling digits.
    const double zero = std::nearbyint(-scale.shift / scale.gain);
    if (std::abs(zero) <= 0x1p23) {
      const auto origin = static_cast<float>(zero);
      const auto gain = static_cast<float>(scale.gain);
      const auto rest = static_cast<float>((zero * scale.gain) + scale.shift);
      convert<Stored>(from, stride, to.data(), to.size(),
                      [=](auto stored) { return ((static_cast<float>(stored) - origin) * gain) + rest; });
      return;
    }
  }
  convert<Stored>(from, stride, to.data(), to.size(), [=](auto stored) {
    return static_cast<float>((static_cast<double>(stored) * scale.gain) + scale.shift);
  });
}

}  // namespace

std::size_t size_of(SampleType type) {
  return with_type(type, [](auto stored) { return sizeof stored; });
}

void decode_samples(SampleType type, const std::byte* from, std::size_t stride, SampleScale scale,
                    std::span<float> to) {
  with_type(type, [&]<class Stored>(Stored) { convert<Stored>(from, stride, scale, to); });
}

double decode_number(SampleType type, const std::byte* from) {
  return with_type(type, [&]<class Stored>(Stored) { return static_cast<double>(load<Stored>(from)); });
}

}  // namespace sulcus
