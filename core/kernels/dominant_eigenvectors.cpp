#include "kernels/dominant_eigenvectors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "kernels/pair.hpp"
#include "kernels/tridiagonal.hpp"

namespace sulcus {
namespace {

/// The eigenvalues of six ranks from `first` on, in rising order and to about 1e-10, by bisection: T − x·I has as many
/// negative pivots as T has eigenvalues below x.
std::array<double, 6> six_eigenvalues(const Tridiagonal& matrix, Index first) {
  constexpr int halvings = 33;
  std::array<Pair, 3> guesses{0.0, 0.0, 0.0};
  for (int halving = 1; halving <= halvings; ++halving) {
    std::array<Pair, 3> pivots{1.0, 1.0, 1.0};
    std::array<Pair, 3> below{0.0, 0.0, 0.0};
    for (Index i = 0; i < matrix.diagonal.size(); ++i) {
      // Never zero, so that a zero pivot gives an infinite one, from which the next recovers.
      const double coupling = (i > 0 ? matrix.beside[i - 1] * matrix.beside[i - 1] : 0) + 1e-200;
      for (std::size_t pair = 0; pair < pivots.size(); ++pair) {
        pivots[pair] = (matrix.diagonal[i] - guesses[pair]) - (coupling / pivots[pair]);
        below[pair] += xsimd::select(pivots[pair] < 0.0, Pair(1.0), Pair(0.0));
      }
    }
    const double step = std::ldexp(1.0, -halving);
    for (std::size_t pair = 0; pair < pivots.size(); ++pair) {
      const Pair ranks = Pair(0.0, 1.0) + (first + (2.0 * pair));
      guesses[pair] += xsimd::select(below[pair] > ranks, Pair(-step), Pair(step));
    }
  }
  std::array<double, 6> values{};
  for (std::size_t pair = 0; pair < guesses.size(); ++pair) {
    guesses[pair].store_unaligned(&values[2 * pair]);
  }
  return values;
}

Vector eigenvalues_ranked(const Tridiagonal& matrix, Index first, Index count) {
  Vector values(count);
  for (Index done = 0; done < count; done += 6) {
    std::copy_n(six_eigenvalues(matrix, first + done).begin(), std::min<Index>(6, count - done), &values[done]);
  }
  return values;
}

/// x with (T − shift·I)·x = b, by elimination. Row exchanges leave up to two elements to the right of each pivot.
Vector solve_shifted(const Tridiagonal& matrix, double shift, const Vector& b) {
  struct Equation {
    double pivot, next, beyond, value;
  };
  const Index order = b.size();
  std::vector<Equation> upper(order);
  Equation current{matrix.diagonal[0] - shift, matrix.beside[0], 0, b[0]};
  for (Index i = 1; i <= order; ++i) {
    Equation other{};
    if (i < order) {
      other = {matrix.beside[i - 1], matrix.diagonal[i] - shift, matrix.beside[i], b[i]};
    }
    if (std::abs(other.pivot) > std::abs(current.pivot)) {
      std::swap(current, other);
    }
    const double inverse = 1 / std::copysign(std::max(std::abs(current.pivot), 1e-16), current.pivot);
    const Equation& kept =
        upper[i - 1] = {1, current.next * inverse, current.beyond * inverse, current.value * inverse};
    current = {other.next - (other.pivot * kept.next), other.beyond - (other.pivot * kept.beyond), 0,
               other.value - (other.pivot * kept.value)};
  }
  Vector x = Vector::Zero(order + 2);
  for (Index i = order - 1; i >= 0; --i) {
    x[i] = upper[i].value - (upper[i].beyond * x[i + 2]) - (upper[i].next * x[i + 1]);
  }
  return x.head(order);
}

/// Inverse iteration, kept apart from the `earlier` vectors in case their eigenvalues are the same.
Vector eigenvector(const Tridiagonal& matrix, double value, const MatrixView& earlier, Random& random) {
  Vector vector = Vector::NullaryExpr(matrix.diagonal.size(), [&] { return random.uniform(-1, 1); });
  for (int iteration = 0; iteration < 2; ++iteration) {
    vector = solve_shifted(matrix, value, vector);
    for (const auto& other : earlier.rowwise()) {
      vector -= other.dot(vector) * other.transpose();
    }
    vector.normalize();
  }
  return vector;
}

}  // namespace

Matrix dominant_eigenvectors(Matrix symmetric, Index count) {
  const Index order = symmetric.rows();
  const Tridiagonalisation reduced(std::move(symmetric));
  Tridiagonal matrix = reduced.form();
  // Bisection looks between -1 and 1.
  const double bound = matrix.diagonal.cwiseAbs().maxCoeff() + (2 * matrix.beside.cwiseAbs().maxCoeff()) + 1e-150;
  matrix.diagonal /= bound;
  matrix.beside /= bound;

  const Vector lowest = eigenvalues_ranked(matrix, 0, count);
  const Vector highest = eigenvalues_ranked(matrix, order - count, count).reverse();
  Matrix vectors(count, order);
  Random random(0);
  for (Index low = 0, high = 0; low + high < count;) {
    const Index row = low + high;
    const double value = -lowest[low] > highest[high] ? lowest[low++] : highest[high++];
    vectors.row(row) = eigenvector(matrix, value, vectors.topRows(row), random);
  }
  reduced.restore(vectors);
  return vectors;
}

}  // namespace sulcus
