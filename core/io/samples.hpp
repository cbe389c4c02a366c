#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace sulcus {

/// How a file stores a number. All are little-endian.
enum class SampleType : std::uint8_t { i8, u8, i16, u16, i24, i32, u32, i64, u64, f32, f64 };

std::size_t size_of(SampleType type);

/// value = stored × gain + shift
struct SampleScale {
  double gain = 1;
  double shift = 0;
};

/// Converts a channel's stored numbers. A large shift costs no precision.
class SampleDecoder {
 public:
  SampleDecoder(SampleType type, SampleScale scale);

  /// They lie `stride` bytes apart.
  void operator()(const std::byte* from, std::size_t stride, std::span<float> to) const {
    convert_(*this, from, stride, to);
  }

 private:
  template <class Stored>
  static void convert_narrow(const SampleDecoder& decoder, const std::byte* from, std::size_t stride,
                             std::span<float> to);
  template <class Stored>
  static void convert_wide(const SampleDecoder& decoder, const std::byte* from, std::size_t stride,
                           std::span<float> to);

  SampleScale scale_;
  /// The whole stored number that comes nearest to a value of zero, and its value.
  double origin_;
  double rest_;
  void (*convert_)(const SampleDecoder&, const std::byte*, std::size_t, std::span<float>) = nullptr;
};

double decode_number(SampleType type, const std::byte* from);

}  // namespace sulcus
