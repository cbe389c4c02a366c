#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "ml/feature_rows.hpp"
#include "ml/riemann/geometry.hpp"

namespace sulcus {

/// Sees each row of features as its covariance matrices: a slot for each band and window.
class Covariances {
 public:
  /// Throws, and names the method that needs them, unless the features are covariances. They must outlive it.
  Covariances(const FeatureRows& rows, std::string_view method);
  Covariances(const Features& features, std::string_view method) : Covariances(FeatureRows(features), method) {}

  [[nodiscard]] Index rows() const { return rows_.size(); }
  [[nodiscard]] Index order() const { return order_; }
  [[nodiscard]] Index slots() const { return rows_.width() / (order_ * order_); }
  [[nodiscard]] MatrixMap at(Index row, Index slot) const;

  /// One slot of some rows, without its blank matrices. If all are blank, the identity stands in.
  [[nodiscard]] std::vector<MatrixMap> gather(std::span<const int> rows, Index slot) const;
  /// Throws unless the rows are like those that a model learned from.
  void require_shape(Index order, Index slots) const;

 private:
  FeatureRows rows_;
  Index order_;
  Matrix identity_;
};

}  // namespace sulcus
