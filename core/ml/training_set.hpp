#pragma once

#include <span>
#include <utility>
#include <vector>

#include "data/features.hpp"

namespace sulcus {

/// Rows that may be learned from. Whatever is fitted takes this type, and test rows are plain `Features`, so nothing
/// can be fitted on them by accident.
class TrainingSet {
 public:
  /// Labels count from 0 and are below `classes`; a class may have no rows. Rows of one group (a subject) share a
  /// number, unless that list is empty.
  TrainingSet(Features features, std::vector<int> labels, int classes, std::vector<int> groups = {})
      : features_(std::move(features)), labels_(std::move(labels)), groups_(std::move(groups)), classes_(classes) {}

  [[nodiscard]] const Features& features() const { return features_; }
  [[nodiscard]] const Matrix& values() const { return features_.values; }
  [[nodiscard]] const std::vector<int>& labels() const { return labels_; }
  [[nodiscard]] const std::vector<int>& groups() const { return groups_; }
  [[nodiscard]] int classes() const { return classes_; }

  /// The same rows after a transform.
  [[nodiscard]] TrainingSet with(Features features) const { return {std::move(features), labels_, classes_, groups_}; }

 private:
  Features features_;
  std::vector<int> labels_;
  std::vector<int> groups_;
  int classes_;
};

}  // namespace sulcus
