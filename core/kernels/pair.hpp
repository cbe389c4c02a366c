#pragma once

#include <bit>
#include <cstring>
#include <xsimd/xsimd.hpp>

namespace sulcus {

/// Two doubles on every platform, so that sums are taken in the same order everywhere.
using Pair = xsimd::make_sized_batch_t<double, 2>;

/// xsimd has no batch of two floats.
using TwoFloats [[gnu::vector_size(8)]] = float;
using TwoDoubles [[gnu::vector_size(16)]] = double;

inline Pair widened(const float* two) {
  TwoFloats narrow;
  std::memcpy(&narrow, two, sizeof narrow);
  return std::bit_cast<Pair>(__builtin_convertvector(narrow, TwoDoubles));
}

inline void store_narrowed(const Pair& values, float* two) {
  const TwoFloats narrow = __builtin_convertvector(std::bit_cast<TwoDoubles>(values), TwoFloats);
  std::memcpy(two, &narrow, sizeof narrow);
}

}  // namespace sulcus
