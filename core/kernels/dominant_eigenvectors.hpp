#pragma once

#include "kernels/linear_algebra.hpp"

namespace sulcus {

/// A row for each of the `count` eigenvalues that are farthest from zero, the farthest first. For a few of them, it
/// takes a third of the time of a whole decomposition. It reads the lower triangle, which must be finite.
Matrix dominant_eigenvectors(Matrix symmetric, Index count);

}  // namespace sulcus
