#include "io/samples.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace sulcus {
namespace {

static_assert(std::endian::native == std::endian::little);

struct Int24 {
  std::array<std::uint8_t, 2> low;
  std::int8_t high;

  explicit operator double() const { return (high * 65536) + (low[1] * 256) + low[0]; }
};

template <class Stored>
double load(const std::byte* from) {
  Stored stored;
  std::memcpy(&stored, from, sizeof stored);
  return static_cast<double>(stored);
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

template <class Stored>
void convert(const std::byte* __restrict from, std::size_t stride, SampleScale calibration, float* __restrict to,
             std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) {
    to[index] = static_cast<float>((load<Stored>(from + (index * stride)) * calibration.gain) + calibration.shift);
  }
}

}  // namespace

std::size_t size_of(SampleType type) {
  return with_type(type, [](auto stored) { return sizeof stored; });
}

void decode_samples(SampleType type, const std::byte* from, std::size_t stride, SampleScale calibration,
                    std::span<float> to) {
  with_type(type, [&]<class Stored>(Stored) {
    // With a stride that it knows, the compiler vectorises the loop.
    if (stride == sizeof(Stored)) {
      convert<Stored>(from, sizeof(Stored), calibration, to.data(), to.size());
    } else {
      convert<Stored>(from, stride, calibration, to.data(), to.size());
    }
  });
}

double decode_number(SampleType type, const std::byte* from) {
  return with_type(type, [&]<class Stored>(Stored) { return load<Stored>(from); });
}

}  // namespace sulcus
