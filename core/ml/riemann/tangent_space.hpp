#pragma once

#include <span>

#include "ml/riemann/covariances.hpp"
#include "ml/transform.hpp"

namespace sulcus {

/// The flat space that touches the covariances at a reference point, for each slot.
class TangentSpace : public FittedTransform {
 public:
  /// At the Riemannian mean of some rows, or of all.
  TangentSpace(const Covariances& covariances, std::span<const int> rows, const Context& context);
  TangentSpace(const Covariances& covariances, const Context& context);
  explicit TangentSpace(const Tensors& tensors);

  [[nodiscard]] Index order() const { return whiteners_.cols(); }
  [[nodiscard]] Index slots() const { return whiteners_.rows() / order(); }

  /// The packed tangent vectors, slot after slot. That of a blank matrix is zero.
  [[nodiscard]] Features apply(const Features& rows, const Context& context) const override;
  /// The covariances, moved so that the reference becomes the identity.
  [[nodiscard]] Features recentred(const Features& rows, const Context& context) const;
  /// Of one row from the reference, over all slots.
  [[nodiscard]] double squared_distance(const Covariances& covariances, Index row) const;
  [[nodiscard]] Tensors save() const override;

 private:
  [[nodiscard]] auto whitener(Index slot) const { return whiteners_.middleRows(slot * order(), order()); }
  template <class Convert>
  Matrix convert_each(const Features& rows, Index width, const Context& context, const Convert& convert) const;

  /// One below the other.
  Matrix whiteners_;
};

}  // namespace sulcus
