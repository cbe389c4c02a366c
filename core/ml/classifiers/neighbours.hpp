#pragma once

#include "base/context.hpp"
#include "base/matrix.hpp"

namespace sulcus {

/// For each query, the indices of the `count` nearest rows of `known`: the nearest first, and of equals the earlier.
/// `power` is 1 for Manhattan distances and 2 for Euclidean ones.
RowMajor<int> nearest_neighbours(const Matrix& known, const Matrix& queries, int count, int power,
                                 const Context& context);

}  // namespace sulcus
