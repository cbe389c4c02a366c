#pragma once

#include <set>
#include <string>
#include <vector>

#include "analysis/decode/table.hpp"
#include "base/registry.hpp"

namespace sulcus {

/// The trials that a split shares out. It never sees their single epochs, so it can't part them.
struct Population {
  const FeatureTable& table;
  /// The rows of each trial.
  std::vector<Indices> trials;
  /// Each trial's class, or one past the last class where it holds several.
  Indices labels;
  /// Starts a message: "Subject 3 has" or "The recordings have".
  std::string has;

  [[nodiscard]] int first_row(int trial) const { return trials[trial].front(); }
  [[nodiscard]] Indices rows_of(const Indices& chosen) const;
};

/// Gives folds of the population's trials. It adds to `remarks` where it has to depart from its settings.
using Split = std::vector<Fold> (*)(const Population& population, const Settings& settings,
                                    std::set<std::string>& remarks);

/// Each member has the parameters "name" and "alsoTest".
Registry<Split>& splits();

}  // namespace sulcus
