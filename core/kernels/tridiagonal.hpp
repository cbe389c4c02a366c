#pragma once

#include "base/matrix.hpp"

namespace sulcus {

struct Tridiagonal {
  Vector diagonal;
  /// Between each diagonal element and the next, and zero after the last.
  Vector beside;
};

/// Brings a symmetric matrix to tridiagonal form by Householder's reflections. Each takes one pass over the matrix,
/// where Eigen's takes two.
class Tridiagonalisation {
 public:
  /// It reads only the lower triangle.
  explicit Tridiagonalisation(Matrix symmetric);

  [[nodiscard]] const Tridiagonal& form() const { return form_; }
  /// Turns rows that are eigenvectors of the form into those of the matrix.
  void restore(Matrix& vectors) const;

 private:
  /// Row i has, to the left of the diagonal, the normal v of the reflection I − v·vᵀ that cleared it.
  Matrix normals_;
  Tridiagonal form_;
};

}  // namespace sulcus
