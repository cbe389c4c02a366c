#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "ml/feature_rows.hpp"

namespace sulcus {

/// Rows that may be learned from. Whatever is fitted takes this type, and test rows are plain `Features`, so nothing
/// can be fitted on them by accident.
class TrainingSet {
 public:
  /// Labels count from 0 and are below `classes`; a class may have no rows. Rows of one group (a subject) share a
  /// number, unless that list is empty.
  TrainingSet(Features features, std::vector<int> labels, int classes, std::vector<int> groups = {})
      : rows_(std::make_shared<Rows>()), labels_(std::move(labels)), groups_(std::move(groups)), classes_(classes) {
    rows_->copy = std::move(features);
  }
  /// The rows `chosen` of a table, which must outlive it.
  TrainingSet(const Features& table, std::vector<int> chosen, std::vector<int> labels, int classes,
              std::vector<int> groups)
      : TrainingSet({}, std::move(labels), classes, std::move(groups)) {
    rows_->table = &table;
    rows_->chosen = std::move(chosen);
  }

  /// Without a copy.
  [[nodiscard]] FeatureRows rows() const {
    return rows_->table != nullptr ? FeatureRows(*rows_->table, rows_->chosen) : FeatureRows(rows_->copy);
  }
  [[nodiscard]] const Features& features() const {
    if (rows_->table != nullptr) {
      std::call_once(rows_->copied, [this] { rows_->copy = rows().copy(); });
    }
    return rows_->copy;
  }
  [[nodiscard]] const Matrix& values() const { return features().values; }
  [[nodiscard]] const std::vector<int>& labels() const { return labels_; }
  [[nodiscard]] const std::vector<int>& groups() const { return groups_; }
  [[nodiscard]] int classes() const { return classes_; }

  /// The same rows after a transform.
  [[nodiscard]] TrainingSet with(Features features) const { return {std::move(features), labels_, classes_, groups_}; }

 private:
  struct Rows {
    const Features* table = nullptr;
    std::vector<int> chosen;
    std::once_flag copied;
    Features copy;
  };

  std::shared_ptr<Rows> rows_;
  std::vector<int> labels_;
  std::vector<int> groups_;
  int classes_;
};

}  // namespace sulcus
