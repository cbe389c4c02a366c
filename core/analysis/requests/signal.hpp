#pragma once

#include <string>
#include <vector>

#include "analysis/session.hpp"
#include "base/settings.hpp"
#include "base/tensor.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// `more`, and the arguments that describe a caller's array "samples" and the steps to apply to it.
std::vector<Parameter> signal_arguments(std::vector<Parameter> more = {});
/// That array as a recording, after those steps.
Recording signal_from(const Session& session, const Settings& arguments, Tensors& arrays);

/// Moves a caller's array out of `arrays`. The bindings have put it into a matrix already.
template <class Scalar>
RowMajor<Scalar> take_matrix(Tensors& arrays, const std::string& name) {
  const auto given = as_matrix<Scalar>(tensor_named(arrays, name));
  auto taken = arrays.extract(name);
  auto* const matrix = taken.mapped().sole_owner<RowMajor<Scalar>>();
  return matrix != nullptr ? std::move(*matrix) : RowMajor<Scalar>(given);
}

}  // namespace sulcus
