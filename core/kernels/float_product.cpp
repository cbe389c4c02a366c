#include "kernels/float_product.hpp"

#include "kernels/tiled_product.hpp"

namespace sulcus {

void float_product(const SignalsView& a, const SignalsView& b, const Eigen::Ref<Signals>& result) {
  tiled_product(strided(a), strided(b), result);
}

void float_product_abt(const SignalsView& a, const SignalsView& b, const Eigen::Ref<Signals>& result) {
  tiled_product(strided(a), strided(b).transposed(), result);
}

}  // namespace sulcus
