#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/dataset.hpp"
#include "analysis/decode/table.hpp"

namespace sulcus {

/// The keys of a recipe that say what the rows are, beside "steps": "features", "adaptation" and "adaptWithin".
std::vector<Parameter> row_parameters();

/// The number of EEG channels in the first recording, which `Recipe::variants` takes.
int channel_count(Dataset& data);

/// Reduces one recording at a time to the rows of every table that is wanted, so that each is read once.
class Gathering {
 public:
  explicit Gathering(Dataset& data);
  ~Gathering();

  /// Asks for the table of a variant, before the first `advance`. Variants with equal rows get the same number.
  int want(const Settings& variant);
  /// Reads a little more.
  void advance();
  [[nodiscard]] bool done() const;
  [[nodiscard]] double fraction() const;
  /// "Reading S015R03.edf".
  [[nodiscard]] std::string stage() const;

  /// Once it is done. Null where the data are published features that lack this level or duration.
  [[nodiscard]] std::shared_ptr<const FeatureTable> table(int number) const;
  /// How recordings that differ were joined.
  [[nodiscard]] const std::vector<std::string>& remarks() const;
};

}  // namespace sulcus
