#include "kernels/float_product.hpp"

namespace sulcus {

void float_product(const SignalsView& a, const SignalsView& b, Eigen::Ref<Signals> result) { result.noalias() = a * b; }

void float_product_abt(const SignalsView& a, const SignalsView& b, Eigen::Ref<Signals> result) {
  result.noalias() = a * b.transpose();
}

}  // namespace sulcus
