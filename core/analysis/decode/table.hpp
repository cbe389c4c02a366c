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

/// What all recordings are made to match before their features are taken.
struct Layout {
  /// Whose layout it is, for messages: a file's name, or "the model".
  std::string owner;
  std::vector<std::string> channels;
  double rate = 0;
};

/// The epochs of all recordings, reduced to features. Rows go by recording, and then by time.
struct FeatureTable {
  Features features;
  std::vector<int> labels;
  std::vector<Row> rows;
  std::vector<std::string> classes;
  std::vector<std::string> subjects;
  std::vector<Origin> recordings;
  /// The first recording's, for their positions.
  std::vector<Channel> channels;
  Layout layout;

  [[nodiscard]] bool is_of_runs(int row, const std::vector<std::string>& runs) const;
  [[nodiscard]] bool has_one_class_per_recording() const;
  [[nodiscard]] Features features_at(std::span<const int> chosen) const;
  /// Published features come with nothing but names, which get their standard positions.
  [[nodiscard]] std::vector<Channel> channels_named(std::span<const std::string> names) const;
  /// Numbers the rows from 0 by their "subject", "session", "task" or "run", each within those before it.
  [[nodiscard]] Indices groups(const std::string& level) const;
};

}  // namespace sulcus
