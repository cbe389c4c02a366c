#pragma once

#include <cstddef>

namespace sulcus {

/// The floats from `first` to `end` of row-major matrices that have `width` columns, a multiple of four.
struct RowRange {
  std::ptrdiff_t first = 0;
  std::ptrdiff_t end = 0;
  std::ptrdiff_t width = 0;
};

/// y = (x - mean) × scale + bias for each column, plus the shortcut if there is one, and then ReLU if `rectified`.
/// In all the functions below, a matrix that is written may be one of those that are read.
struct Normalisation {
  const float* mean = nullptr;
  const float* scale = nullptr;
  const float* bias = nullptr;
  bool rectified = false;
};

/// Adds to `sums` each column's sum of x - pivot, and after those its sum of (x - pivot)².
void add_moments(const float* x, RowRange rows, const float* pivot, float* sums);

void normalise(const float* x, const float* shortcut, float* y, RowRange rows, Normalisation by);

/// What the backward pass reads. With g, the gradient before ReLU, it gives x's as g × scale - offset - (x - mean) ×
/// slope.
struct NormalisedRows {
  const float* x = nullptr;
  /// Only where a shortcut was added; otherwise it is computed again.
  const float* y = nullptr;
  const float* y_gradient = nullptr;
};

/// Adds to `sums` each column's sum of g, and after those its sum of g × (x - mean).
void add_gradient_moments(NormalisedRows values, RowRange rows, Normalisation by, float* sums);

/// `corrections` holds the offsets, and then the slopes. `shortcut_gradient` may be null.
void normalise_backward(NormalisedRows values, RowRange rows, Normalisation by, const float* corrections,
                        float* x_gradient, float* shortcut_gradient);

}  // namespace sulcus
