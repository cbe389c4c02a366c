#pragma once

#include <xsimd/xsimd.hpp>

namespace sulcus {

/// Four floats on every platform, so that sums are taken in the same order everywhere.
using Quad = xsimd::make_sized_batch_t<float, 4>;

inline Quad load_quad(const float* from) { return Quad::load_unaligned(from); }
inline void store_quad(float* to, const Quad& value) { value.store_unaligned(to); }

}  // namespace sulcus
