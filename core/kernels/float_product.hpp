#pragma once

#include "base/matrix.hpp"

// Products in single precision, for long runs of samples. `result` must have its size already.
namespace sulcus {

using SignalsView = Eigen::Ref<const Signals>;

/// A·B
void float_product(const SignalsView& a, const SignalsView& b, const Eigen::Ref<Signals>& result);
/// A·Bᵀ
void float_product_abt(const SignalsView& a, const SignalsView& b, const Eigen::Ref<Signals>& result);

}  // namespace sulcus
