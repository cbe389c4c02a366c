#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/random.hpp"
#include "kernels/biquads.hpp"
#include "kernels/dominant_eigenvectors.hpp"
#include "kernels/exponential.hpp"
#include "kernels/linear_algebra.hpp"
#include "kernels/quadratic_forms.hpp"
#include "kernels/whitening.hpp"

using namespace sulcus;

namespace {

Matrix random_matrix(Index rows, Index columns, Random& random) {
  return Matrix::NullaryExpr(rows, columns, [&] { return random.normal(); });
}

bool near(const Matrix& a, const Matrix& b) { return (a - b).norm() <= 1e-9 * (1 + b.norm()); }

void check_eigensystem(const Matrix& symmetric, const Eigensystem& system) {
  const Index count = system.values.size();
  CHECK(near(gram(system.vectors), Matrix::Identity(count, count)));
  CHECK(near(product(system.vectors, symmetric), system.values.asDiagonal() * system.vectors));
}

}  // namespace

TEST_CASE("Products agree with their definition, across the edges of tiles and blocks") {
  Random random(0);
  for (const auto& [rows, depth, columns] : {std::array{1, 1, 1}, {5, 0, 3}, {6, 259, 7}, {131, 3, 133}}) {
    const Matrix a = random_matrix(rows, depth, random);
    const Matrix wide = random_matrix(depth, columns + 2, random);
    const auto b = wide.leftCols(columns);
    const Matrix expected = a.lazyProduct(b);
    CHECK(near(product(a, b), expected));
    CHECK(near(product_abt(a, Matrix(b.transpose())), expected));
    CHECK(near(product_atb(Matrix(a.transpose()), b), expected));
    CHECK(gram(a) == product_abt(a, a));
    CHECK(gram_of_columns(b) == product_atb(b, b));
  }
}

TEST_CASE("The second-difference matrix has its known eigenvalues") {
  constexpr Index order = 9;
  Matrix matrix = 2 * Matrix::Identity(order, order);
  matrix.diagonal(1).setConstant(-1);
  matrix.diagonal(-1).setConstant(-1);
  const Vector values = symmetric_eigenvalues(matrix);
  for (Index k = 0; k < order; ++k) {
    CHECK(std::abs(values[k] - (2 - (2 * std::cos(std::numbers::pi * (k + 1) / (order + 1))))) < 1e-14);
  }
}

TEST_CASE("Eigenvectors are orthonormal at any size and rank, and where eigenvalues repeat") {
  Random random(1);
  for (const Index order : {1, 2, 3, 7, 12, 17}) {
    const Matrix full = gram(random_matrix(order, order, random)) - gram(random_matrix(order, order, random));
    const Matrix low_rank = gram(random_matrix(order, 2, random));
    const Matrix identity = Matrix::Identity(order, order);
    for (const Matrix& symmetric : {full, low_rank, identity, Matrix(identity - low_rank), Matrix(0 * identity)}) {
      const Eigensystem all = symmetric_eigen(symmetric);
      check_eigensystem(symmetric, all);
      CHECK(near(compose(all.vectors, all.values), symmetric));
      CHECK(near(symmetric_eigenvalues(symmetric), all.values));

      const Matrix dominant = dominant_eigenvectors(symmetric, (order + 1) / 2);
      const Vector values = quadratic_forms(std::array{symmetric.data()}, dominant).transpose();
      check_eigensystem(symmetric, {values, dominant});
      Vector sizes = all.values.cwiseAbs();
      std::sort(sizes.begin(), sizes.end(), std::greater{});
      CHECK(near(values.cwiseAbs(), sizes.head(values.size())));
    }
  }
  CHECK_THROWS_AS(symmetric_eigen(Matrix::Constant(3, 3, std::numeric_limits<double>::quiet_NaN())), Error);
}

TEST_CASE("Systems are solved, and singular ones as well as they can be") {
  Random random(2);
  const Matrix positive = gram(random_matrix(6, 9, random));
  const Matrix x = random_matrix(6, 2, random);
  CHECK(near(solve_cholesky(cholesky(positive).value(), product(positive, x)), x));
  CHECK_FALSE(cholesky(-positive));
  CHECK(near(solve_symmetric(Matrix::Ones(2, 2), Matrix::Constant(2, 1, 4)), Matrix::Constant(2, 1, 2)));
}

TEST_CASE("Whitening makes one matrix the identity, and carries the other along") {
  Random random(4);
  for (const Index order : {1, 2, 3, 4, 5, 8, 11, 18}) {
    const Matrix a = gram(random_matrix(order, order + 3, random));
    const Matrix b = gram(random_matrix(order, 2, random)) - a;
    const Whitened white = whiten(a, b).value();
    CHECK(white.whitener.isLowerTriangular(0));
    CHECK(near(congruence(white.whitener, a), Matrix::Identity(order, order)));
    CHECK(near(white.other.selfadjointView<Eigen::Lower>(), congruence(white.whitener, b)));
    Matrix indefinite = a;
    indefinite(order - 1, order - 1) = 0;
    CHECK_FALSE(whiten(indefinite, b));
  }
}

TEST_CASE("Exponentials equal the standard library's") {
  Random random(5);
  const Matrix powers = Matrix::NullaryExpr(
      7, 143, [&](Index row, Index /*column*/) { return random.uniform(-700, 700) / std::pow(4, row); });
  Matrix values = powers;
  exponentiate(values);
  const Matrix expected = powers.unaryExpr([](double power) { return std::exp(power); });
  CHECK(((values.array() / expected.array()) - 1).abs().maxCoeff() <= 2 * std::numeric_limits<double>::epsilon());

  constexpr double infinity = std::numeric_limits<double>::infinity();
  Matrix edges{{0, -1e300, -infinity, 1e300, std::numeric_limits<double>::quiet_NaN()}};
  exponentiate(edges);
  CHECK(edges.leftCols(4) == Matrix{{1, 0, 0, infinity}});
  CHECK(std::isnan(edges(0, 4)));
}

TEST_CASE("The exponential in float32 is right, wherever a value lies") {
  Random random(5);
  const Eigen::ArrayXf powers =
      Eigen::ArrayXf::NullaryExpr(103, [&] { return static_cast<float>(random.uniform(-80, 20)); });
  Eigen::ArrayXf values = powers;
  exponentiate(std::span(values.data(), values.size()));
  CHECK(((values.cast<double>() / powers.cast<double>().exp()) - 1).abs().maxCoeff() <=
        2 * std::numeric_limits<float>::epsilon());

  Eigen::ArrayXf later = powers;
  exponentiate(std::span(later.data(), later.size()).subspan(1));
  CHECK(later[0] == powers[0]);
  CHECK((later.tail(102) == values.tail(102)).all());
}

TEST_CASE("Biquads follow their difference equation, however the signal is cut") {
  const Cascade cascade{0.5, {{.b1 = 2, .b2 = 1, .a1 = -1.1, .a2 = 0.6}}};
  Random random(3);
  const Signals input = random_matrix(11, 300, random).cast<float>();
  Signals whole(input.rows(), input.cols());
  BiquadFilter(cascade, input.rows()).process(input, whole);
  for (Index n = 2; n < input.cols(); ++n) {
    const auto expected = (0.5F * (input.col(n) + (2 * input.col(n - 1)) + input.col(n - 2))) +
                          (1.1F * whole.col(n - 1)) - (0.6F * whole.col(n - 2));
    REQUIRE((whole.col(n) - expected).norm() < 1e-5);
  }

  Signals pieces = input;
  BiquadFilter streaming(cascade, input.rows());
  for (const auto& [first, count] : {std::pair{0, 1}, {1, 0}, {1, 170}, {171, 129}}) {
    streaming.process(pieces.middleCols(first, count), pieces.middleCols(first, count));
  }
  CHECK(pieces == whole);
}

TEST_CASE("A settled filter passes a constant without a swing") {
  const Cascade cascade{0.1, {{.b1 = 1, .a1 = -0.8}, {.b1 = 2, .b2 = 1, .a1 = -1.1, .a2 = 0.6}}};
  Signals signal = Signals::Constant(3, 20, 4000);
  BiquadFilter filter(cascade, 3);
  filter.settle(signal.leftCols(1));
  filter.process(signal, signal);
  CHECK(signal.isConstant(static_cast<float>(4000 * gain_at_dc(cascade))));
}
