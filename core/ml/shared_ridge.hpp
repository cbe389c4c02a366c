#pragma once

#include <span>
#include <vector>

#include "base/context.hpp"
#include "base/matrix.hpp"
#include "ml/detections.hpp"

namespace sulcus {

/// Ridge regressions of the labels on standardised features, for each subject and for all together. Each view (a group
/// of columns) is fitted apart and their scores add up, which overfits less than one fit of all columns.
class SharedRidge {
 public:
  struct View {
    Index width = 0;
    /// Added to the diagonal of a subject's covariance. All subjects together take a third of it.
    double penalty = 1;
  };

  SharedRidge(std::vector<View> views, Index targets);

  void add_subject(const Matrix& rows, std::span<const Pattern> truth, const Context& context);
  /// The weights of a `LinearReadout` for each subject, where their own fit counts for `own_share`, and last for
  /// anyone else.
  [[nodiscard]] std::vector<Matrix> weights(double own_share, const Context& context) const;

 private:
  /// Sums over rows.
  struct Moments {
    /// For each view, its columns' products with each other.
    std::vector<Matrix> scatter;
    /// A row for each column: its products with the centred labels.
    Matrix with_labels;
    double rows = 0;
  };
  [[nodiscard]] Matrix solve(const Moments& moments, double penalty_share, const Context& context) const;
  [[nodiscard]] Matrix as_logits(const Matrix& slopes) const;

  std::vector<View> views_;
  /// Where each view's columns start, and last their number.
  std::vector<Index> starts_{0};
  Moments total_;
  Vector times_on_;
  std::vector<Matrix> own_;
};

}  // namespace sulcus
