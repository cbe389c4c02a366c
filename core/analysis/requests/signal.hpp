#pragma once

#include <algorithm>
#include <vector>

#include "analysis/session.hpp"
#include "base/settings.hpp"
#include "base/tensor.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// `more`, and the arguments that describe a caller's array "samples" and the steps to apply to it.
std::vector<Parameter> signal_arguments(std::vector<Parameter> more = {});
/// That array as a recording, after those steps.
Recording signal_from(const Session& session, const Settings& arguments, const Tensors& arrays);

/// This folder is compiled for size, where Eigen's own assignment takes several times as long.
template <class Scalar>
RowMajor<Scalar> copy_of(const Tensor& tensor) {
  const auto given = as_matrix<Scalar>(tensor);
  RowMajor<Scalar> copy(given.rows(), given.cols());
  std::copy_n(given.data(), given.size(), copy.data());
  return copy;
}

}  // namespace sulcus
