#pragma once

#include <span>
#include <string>

#include "base/context.hpp"
#include "base/matrix.hpp"
#include "base/tensor.hpp"
#include "ml/detections.hpp"

namespace sulcus {

/// Turns rows of features into a logit for each target: standardise, limit, and take a weighted sum.
struct LinearReadout {
  /// One row each.
  Matrix mean;
  Matrix deviation;
  /// A row for each target: its weights, then its intercept.
  Matrix weights;

  /// Takes the mean and deviation of `rows`, and standardises those in place. The weights are left to the caller.
  static LinearReadout standardising(Matrix& rows);
  static LinearReadout load(const Tensors& tensors, const std::string& prefix, Index features, Index targets);

  void save(Tensors& tensors, const std::string& prefix) const;
  [[nodiscard]] Matrix logits(Matrix rows) const;

 private:
  void standardise(Matrix& rows) const;
};

/// A logistic regression for each target, as the `weights` of a readout.
Matrix logistic_weights(const Matrix& rows, std::span<const Pattern> truth, Index targets, double c,
                        const Context& context);

}  // namespace sulcus
