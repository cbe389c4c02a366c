#pragma once

#include <xsimd/xsimd.hpp>

namespace sulcus {

/// Two doubles on every platform, so that sums are taken in the same order everywhere.
using Pair = xsimd::make_sized_batch_t<double, 2>;

}  // namespace sulcus
