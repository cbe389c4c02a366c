#pragma once

#include <span>

#include "data/features.hpp"
#include "kernels/rows_at.hpp"

namespace sulcus {

/// Some rows of a table, where they lie. Copying a fold of covariance matrices can take longer than learning from it.
class FeatureRows {
 public:
  /// All of them. The table must outlive it, and so must `chosen`.
  explicit FeatureRows(const Features& table) : table_(&table), size_(table.values.rows()) {}
  FeatureRows(const Features& table, std::span<const int> chosen)
      : table_(&table), chosen_(chosen), size_(std::ssize(chosen)), all_(false) {}

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Index width() const { return table_->values.cols(); }
  [[nodiscard]] const Columns& columns() const { return table_->columns; }
  [[nodiscard]] const double* row(Index index) const { return &table_->values(all_ ? index : chosen_[index], 0); }
  [[nodiscard]] Features copy() const { return all_ ? *table_ : Features{rows_at(table_->values, chosen_), columns()}; }

 private:
  const Features* table_;
  std::span<const int> chosen_;
  Index size_;
  bool all_ = true;
};

}  // namespace sulcus
