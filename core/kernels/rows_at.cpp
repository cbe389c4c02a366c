#include "kernels/rows_at.hpp"

namespace sulcus {

// Not std::copy: on some processors `memory.copy` is ten times slower between rows that lie almost whole pages apart.
Matrix rows_at(const Matrix& matrix, std::span<const int> rows) {
  Matrix chosen(std::ssize(rows), matrix.cols());
  for (Index row = 0; row < chosen.rows(); ++row) {
    chosen.row(row) = matrix.row(rows[row]);
  }
  return chosen;
}

}  // namespace sulcus
