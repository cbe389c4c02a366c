#pragma once

#include <span>

#include "base/matrix.hpp"

namespace sulcus {

/// A copy of some rows, in the order given.
Matrix rows_at(const Matrix& matrix, std::span<const int> rows);

}  // namespace sulcus
