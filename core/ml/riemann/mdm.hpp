#pragma once

#include <vector>

#include "ml/classifier.hpp"
#include "ml/riemann/tangent_space.hpp"

namespace sulcus {

/// Minimum distance to the mean: names the class whose Riemannian mean is nearest.
class Mdm : public Model {
 public:
  Mdm(const TrainingSet& training, const Context& context);
  explicit Mdm(const Tensors& tensors);

  [[nodiscard]] Matrix scores(const Features& rows, const Context& context) const override;
  [[nodiscard]] Tensors save() const override;

 private:
  int classes_;
  /// The classes that had training rows, and the mean of each.
  std::vector<int> present_;
  std::vector<TangentSpace> means_;
};

}  // namespace sulcus
