#include "kernels/quadratic_forms.hpp"

#include <algorithm>
#include <array>

#include "kernels/pair.hpp"

namespace sulcus {
namespace {

constexpr Index pairs = 3;
constexpr Index filters_at_once = 2 * pairs;
/// A row for each channel, and a column for each filter.
using Weights = Eigen::Matrix<double, Eigen::Dynamic, filters_at_once, Eigen::RowMajor>;
using Forms = Eigen::Matrix<double, 1, filters_at_once>;

/// What rows `i` and `i + 1` add through the elements to the left of column `i`.
Forms left_of_two_rows(const double* upper, const double* lower, const Weights& weights, Index i) {
  std::array<Pair, pairs> first{0.0, 0.0, 0.0};
  std::array<Pair, pairs> second{0.0, 0.0, 0.0};
  const double* weight = weights.data();
  for (Index j = 0; j < i; ++j) {
    for (Index pair = 0; pair < pairs; ++pair, weight += 2) {
      first[pair] += upper[j] * Pair::load_unaligned(weight);
      second[pair] += lower[j] * Pair::load_unaligned(weight);
    }
  }
  Forms forms;
  for (Index pair = 0; pair < pairs; ++pair, weight += 2) {
    const Pair sum =
        (first[pair] * Pair::load_unaligned(weight)) + (second[pair] * Pair::load_unaligned(weight + filters_at_once));
    sum.store_unaligned(&forms[2 * pair]);
  }
  return forms;
}

Forms forms_of(const double* matrix, const Weights& weights) {
  const Index order = weights.rows();
  Forms forms = Forms::Zero();
  if (order % 2 == 1) {
    forms = matrix[0] * weights.row(0).cwiseAbs2();
  }
  for (Index i = order % 2; i < order; i += 2) {
    const double* upper = matrix + (i * order);
    const double* lower = upper + order;
    forms += (2 * left_of_two_rows(upper, lower, weights, i)) + (upper[i] * weights.row(i).cwiseAbs2()) +
             ((2 * lower[i] * weights.row(i)) + (lower[i + 1] * weights.row(i + 1))).cwiseProduct(weights.row(i + 1));
  }
  return forms;
}

}  // namespace

Matrix quadratic_forms(std::span<const double* const> matrices, const MatrixView& filters) {
  Matrix result(std::ssize(matrices), filters.rows());
  for (Index first = 0; first < filters.rows(); first += filters_at_once) {
    const Index count = std::min(filters_at_once, filters.rows() - first);
    Weights weights = Weights::Zero(filters.cols(), filters_at_once);
    weights.leftCols(count) = filters.middleRows(first, count).transpose();
    for (Index row = 0; row < std::ssize(matrices); ++row) {
      result.row(row).segment(first, count) = forms_of(matrices[row], weights).head(count);
    }
  }
  return result;
}

}  // namespace sulcus
