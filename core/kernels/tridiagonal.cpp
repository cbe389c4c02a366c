#include "kernels/tridiagonal.hpp"

#include <cmath>
#include <utility>

#include "kernels/pair.hpp"

namespace sulcus {
namespace {

/// What a reflection still has to take from the matrix: normal·pushᵀ + push·normalᵀ.
struct Pending {
  const double* normal;
  const double* push;
};

/// Makes the pending change in two rows, and adds what they give to the matrix's product with `next`.
void pass_two_rows(double* upper, double* lower, Index i, Pending pending, const double* next, double* product) {
  const auto [normal, push] = pending;
  const Pair upper_normal(normal[i]);
  const Pair lower_normal(normal[i + 1]);
  const Pair upper_push(push[i]);
  const Pair lower_push(push[i + 1]);
  const Pair upper_next(next[i]);
  const Pair lower_next(next[i + 1]);
  Pair upper_sum(0.0);
  Pair lower_sum(0.0);
  for (Index j = 0; j < i; j += Pair::size) {
    const Pair normals = Pair::load_unaligned(normal + j);
    const Pair pushes = Pair::load_unaligned(push + j);
    const Pair a = Pair::load_unaligned(upper + j) - ((upper_normal * pushes) + (upper_push * normals));
    const Pair b = Pair::load_unaligned(lower + j) - ((lower_normal * pushes) + (lower_push * normals));
    a.store_unaligned(upper + j);
    b.store_unaligned(lower + j);
    upper_sum += a * Pair::load_unaligned(next + j);
    lower_sum += b * Pair::load_unaligned(next + j);
    (Pair::load_unaligned(product + j) + ((a * upper_next) + (b * lower_next))).store_unaligned(product + j);
  }
  upper[i] -= 2 * normal[i] * push[i];
  lower[i] -= (normal[i + 1] * push[i]) + (push[i + 1] * normal[i]);
  lower[i + 1] -= 2 * normal[i + 1] * push[i + 1];
  product[i] = xsimd::reduce_add(upper_sum) + (upper[i] * next[i]) + (lower[i] * next[i + 1]);
  product[i + 1] = xsimd::reduce_add(lower_sum) + (lower[i] * next[i]) + (lower[i + 1] * next[i + 1]);
}

/// Turns `row` into the normal of the reflection that leaves only its last element, and gives that element.
double reflect(Eigen::Ref<Eigen::RowVectorXd> row) {
  const double length = row.norm();
  if (length < 1e-150) {
    row.setZero();
    return 0;
  }
  double& last = row[row.size() - 1];
  const double left = -std::copysign(length, last);
  last -= left;
  row *= 1 / std::sqrt(length * std::abs(last));
  return left;
}

}  // namespace

Tridiagonalisation::Tridiagonalisation(Matrix symmetric)
    : normals_(std::move(symmetric)),
      form_{.diagonal = Vector(normals_.rows()), .beside = Vector::Zero(normals_.rows())} {
  const Index order = normals_.rows();
  Eigen::RowVectorXd normal = Eigen::RowVectorXd::Zero(order);
  Eigen::RowVectorXd push = normal;
  Eigen::RowVectorXd next = normal;
  Eigen::RowVectorXd product = normal;
  for (Index i = order - 1; i >= 0; --i) {
    auto row = normals_.row(i);
    row.head(i + 1) -= (normal[i] * push.head(i + 1)) + (push[i] * normal.head(i + 1));
    form_.diagonal[i] = row[i];
    if (i == 0) {
      break;
    }
    form_.beside[i - 1] = reflect(row.head(i));
    next.head(i) = row.head(i);
    // An odd row is paired with this one, which zeros keep as it is and out of the product.
    normal[i] = push[i] = next[i] = 0;
    for (Index upper = 0; upper < i; upper += 2) {
      pass_two_rows(&normals_(upper, 0), &normals_(upper + 1, 0), upper, {normal.data(), push.data()}, next.data(),
                    product.data());
    }
    normal.swap(next);
    push.head(i) = product.head(i) - ((product.head(i).dot(normal.head(i)) / 2) * normal.head(i));
  }
}

void Tridiagonalisation::restore(Matrix& vectors) const {
  for (Index i = 1; i < normals_.rows(); ++i) {
    const auto normal = normals_.row(i).head(i);
    for (auto vector : vectors.rowwise()) {
      vector.head(i) -= vector.head(i).dot(normal) * normal;
    }
  }
}

}  // namespace sulcus
