#include "analysis/decode/shuffling.hpp"

#include <algorithm>
#include <array>

namespace sulcus {
namespace {

/// A number for each row.
using Grouping = Indices;

/// From the coarsest to the finest.
std::array<Grouping, 5> groupings(const FeatureTable& table) {
  Grouping subjects;
  Grouping recordings;
  Grouping trials;
  for (const Row& row : table.rows) {
    subjects.push_back(row.subject);
    recordings.push_back(row.recording);
    trials.push_back(row.trial);
  }
  return {Grouping(table.rows.size()), subjects, recordings, trials, indices_below(table.rows.size())};
}

bool keeps_labels_apart(const Grouping& grouping, const std::vector<int>& labels) {
  Indices label_of(labels.size(), -1);
  for (std::size_t row = 0; row < labels.size(); ++row) {
    int& label = label_of[grouping[row]];
    if (label >= 0 && label != labels[row]) {
      return false;
    }
    label = labels[row];
  }
  return true;
}

}  // namespace

std::vector<int> shuffled_labels(const FeatureTable& table, Random random) {
  const auto levels = groupings(table);
  std::size_t outer = 0;
  while (!keeps_labels_apart(levels[outer + 1], table.labels)) {
    ++outer;
  }
  // Where each group is a class of its own, as in telling people apart, moving groups would only rename the classes.
  std::size_t inner = outer + 1;
  while (inner + 1 < levels.size() && std::ranges::max(levels[inner]) < std::ssize(table.classes)) {
    ++inner;
  }

  const std::vector<Indices> units = places_of_each(levels[inner]);
  Indices first_rows(units.size());
  std::ranges::transform(units, first_rows.begin(), [](const Indices& rows) { return rows.front(); });
  std::vector<int> labels(table.labels.size());
  for (const Indices& exchangeable : places_of_each(values_at(levels[outer], first_rows))) {
    Indices donors = exchangeable;
    random.shuffle(donors);
    for (std::size_t place = 0; place < donors.size(); ++place) {
      for (const int row : units[exchangeable[place]]) {
        labels[row] = table.labels[first_rows[donors[place]]];
      }
    }
  }
  return labels;
}

}  // namespace sulcus
