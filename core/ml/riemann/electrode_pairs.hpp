#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/matrix.hpp"

namespace sulcus {

/// What the shape of the head says about a packed tangent vector, which has a value for each pair of electrodes.
/// A channel without a standard position has no neighbours and no mirror image.
class ElectrodePairs {
 public:
  using Packed = Eigen::RowVectorXd;

  explicit ElectrodePairs(std::span<const std::string> channels);

  /// Shares each value with neighbouring electrodes, and weakens distant pairs: a source spans a patch of scalp.
  [[nodiscard]] Packed focus(const Eigen::Ref<const Packed>& vector) const;
  /// The places of each two values that swap when left and right do.
  [[nodiscard]] const std::vector<std::pair<Index, Index>>& mirrored() const { return mirrored_; }

 private:
  struct Neighbours {
    Index first = 0;
    Index second = 0;
    double weight = 0;
  };
  [[nodiscard]] Matrix blur_rows(const Matrix& matrix) const;

  Index order_;
  std::vector<Neighbours> neighbours_;
  Packed closeness_;
  std::vector<std::pair<Index, Index>> mirrored_;
};

}  // namespace sulcus
