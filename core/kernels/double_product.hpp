#pragma once

#include "base/matrix.hpp"

namespace sulcus {

/// A matrix of any layout, so that transposing costs nothing.
struct StridedMatrix {
  const double* data = nullptr;
  Index rows = 0;
  Index columns = 0;
  Index row_step = 0;
  Index column_step = 0;

  [[nodiscard]] StridedMatrix transposed() const { return {data, columns, rows, column_step, row_step}; }
};

/// A·B, about twice as fast in WebAssembly as Eigen's. With `lower_only`, what lies above the diagonal is not
/// to be used.
Matrix double_product(const StridedMatrix& a, const StridedMatrix& b, bool lower_only = false);

}  // namespace sulcus
