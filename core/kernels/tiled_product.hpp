#pragma once

#include "base/matrix.hpp"

namespace sulcus {

/// A matrix of any layout, so that transposing costs nothing.
template <class Scalar>
struct StridedMatrix {
  const Scalar* data = nullptr;
  Index rows = 0;
  Index columns = 0;
  Index row_step = 0;
  Index column_step = 0;

  [[nodiscard]] StridedMatrix transposed() const { return {data, columns, rows, column_step, row_step}; }
};

template <class Rows>
StridedMatrix<typename Rows::Scalar> strided(const Rows& matrix) {
  static_assert(Rows::IsRowMajor);
  return {matrix.data(), matrix.rows(), matrix.cols(), matrix.outerStride(), 1};
}

/// Sets `result`, which has its size already, to A·B: about twice as fast in WebAssembly as Eigen. With `lower_only`,
/// what lies above the diagonal is not to be used.
template <class Scalar>
void tiled_product(const StridedMatrix<Scalar>& a, const StridedMatrix<Scalar>& b, Eigen::Ref<RowMajor<Scalar>> result,
                   bool lower_only = false);

}  // namespace sulcus
