#pragma once

#include <Eigen/Core>
#include <span>

#include "base/error.hpp"
#include "base/tensor.hpp"

namespace sulcus {

using Index = Eigen::Index;
using Vector = Eigen::VectorXd;
template <class Scalar>
using RowMajor = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Matrix = RowMajor<double>;
/// A row for each channel.
using Signals = RowMajor<float>;

template <class Scalar>
std::span<Scalar> row_span(RowMajor<Scalar>& matrix, Index row) {
  return {matrix.data() + (row * matrix.cols()), static_cast<std::size_t>(matrix.cols())};
}

template <class Scalar>
std::span<const Scalar> row_span(const RowMajor<Scalar>& matrix, Index row) {
  return {matrix.data() + (row * matrix.cols()), static_cast<std::size_t>(matrix.cols())};
}

template <class Scalar>
Tensor to_tensor(RowMajor<Scalar> matrix) {
  Tensor::Shape shape{matrix.rows(), matrix.cols()};
  return Tensor::of(std::move(matrix), std::move(shape));
}

template <class Scalar = double>
Eigen::Map<const RowMajor<Scalar>> as_matrix(const Tensor& tensor) {
  if (tensor.shape().size() != 2) {
    throw Error(ErrorCode::mismatch, "Expected an array with two dimensions.");
  }
  return {tensor.values<Scalar>().data(), tensor.shape()[0], tensor.shape()[1]};
}

}  // namespace sulcus
