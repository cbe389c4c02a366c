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

/// Converts stored numbers that lie `stride` bytes apart. A large shift costs no precision.
void decode_samples(SampleType type, const std::byte* from, std::size_t stride, SampleScale scale, std::span<float> to);
double decode_number(SampleType type, const std::byte* from);

}  // namespace sulcus
