#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/features.hpp"
#include "data/header.hpp"
#include "ml/splits.hpp"
#include "ml/training_set.hpp"

namespace sulcus {

/// Where an epoch came from.
struct Row {
  /// Places in the table's lists.
  int recording = 0;
  int subject = 0;
  /// Counts through the whole table. Pieces of one trial share it, and so do neighbours that overlap.
  int trial = 0;
  /// In seconds of the recording.
  double start = 0;
  double end = 0;
};

struct Origin {
  std::string name;
  Identity identity;
};

/// The epochs of all recordings, reduced to features. Rows go by recording.
struct FeatureTable {
  Features features;
  std::vector<int> labels;
  std::vector<Row> rows;
  std::vector<std::string> classes;
  std::vector<std::string> subjects;
  std::vector<Origin> recordings;

  [[nodiscard]] const Identity& identity(int row) const { return recordings[rows[row].recording].identity; }
  [[nodiscard]] Features features_at(std::span<const int> chosen) const;
  /// Numbers the rows from 0 by their "subject", "session", "task" or "run", each within those before it.
  [[nodiscard]] Indices groups(const std::string& level) const;
};

}  // namespace sulcus
