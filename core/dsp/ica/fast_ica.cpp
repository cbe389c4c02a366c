#include "dsp/ica/block_mean.hpp"
#include "dsp/ica/solvers.hpp"
#include "kernels/float_product.hpp"
#include "kernels/linear_algebra.hpp"

namespace sulcus {

Matrix nearest_orthogonal(const Matrix& matrix) {
  const Eigensystem system = symmetric_eigen(gram(matrix));
  return product(compose(system.vectors, system.values.cwiseMax(1e-300).cwiseSqrt().cwiseInverse()), matrix);
}

Unmixing fast_ica(std::span<const Signals> white, Matrix start, int most_iterations, const Context& context) {
  constexpr double tolerance = 1e-4;
  // A search that takes longer is mostly swinging between two matrices, which half steps end.
  constexpr int full_steps = 100;
  const Index order = start.rows();
  Unmixing result{.matrix = std::move(start)};
  while (!result.converged && result.iterations < most_iterations) {
    const Signals weights = result.matrix.cast<float>();
    const Matrix update = mean_over_blocks(white, context, [&](const Signals& block) -> Matrix {
      Signals scores(order, block.cols());
      float_product(weights, block, scores);
      scores = scores.array().tanh();
      Signals sums(order, order);
      float_product_abt(scores, block, sums);
      const Eigen::VectorXf slopes = static_cast<float>(block.cols()) - scores.rowwise().squaredNorm().array();
      return (sums - (slopes.asDiagonal() * weights)).cast<double>();
    });
    Matrix next = nearest_orthogonal(update);
    const Vector cosines = next.cwiseProduct(result.matrix).rowwise().sum();
    result.converged = 1 - cosines.cwiseAbs().minCoeff() < tolerance;
    if (!result.converged && result.iterations >= full_steps) {
      next = nearest_orthogonal(result.matrix + (cosines.cwiseSign().asDiagonal() * next));
    }
    result.matrix = std::move(next);
    ++result.iterations;
  }
  return result;
}

}  // namespace sulcus
