#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/dataset.hpp"
#include "analysis/decode/reduction.hpp"
#include "analysis/decode/table.hpp"

namespace sulcus {

/// The keys of a recipe that say what the rows are, beside "steps": "features", "adaptation" and "adaptWithin".
std::vector<Parameter> row_parameters();

/// Null if no recording can be opened.
std::shared_ptr<const Reader> first_readable(Dataset& data);
/// The number of EEG channels in the first recording, which `Recipe::variants` takes.
int channel_count(Dataset& data);

/// False where the data are published features that lack the variant's level or duration.
bool has_rows(const Dataset& data, const Settings& variant);

/// Reduces one recording at a time to the rows of every table that is wanted, so that each is read once.
class Gathering {
 public:
  /// Without a layout, recordings are made to match the first.
  explicit Gathering(Dataset& data, std::optional<Layout> layout = {}) : data_(&data), layout_(std::move(layout)) {}

  /// Asks for the table of a variant, before the first `advance`. Variants with equal rows get the same number.
  int want(const Settings& variant);
  /// Reads a little more.
  void advance();
  [[nodiscard]] bool done() const { return next_ == size(); }
  [[nodiscard]] double fraction() const { return static_cast<double>(next_) / static_cast<double>(size()); }
  /// How many times `advance` is to be called in all.
  [[nodiscard]] std::size_t size() const { return reads() + wanted_.size(); }
  /// "Reading S015R03.edf".
  [[nodiscard]] std::string stage() const;

  /// Once it is done. Null unless the variant `has_rows`. Throws if its steps didn't suit some recording, as when it
  /// names a channel that is not there. That ends `advance` only when no table is left.
  [[nodiscard]] std::shared_ptr<const FeatureTable> table(int number) const;
  /// How recordings that differ were joined.
  [[nodiscard]] const std::set<std::string>& remarks() const { return remarks_; }

 private:
  /// Features of one type that are taken from the same epochs.
  struct Pass {
    std::string key;
    std::vector<Settings> steps;
    std::vector<Settings> features;
    /// The table that each of `features` goes to.
    Indices tables;
    std::optional<Layout> layout;
  };
  struct Wanted {
    std::string key;
    Settings variant;
    std::vector<std::shared_ptr<const Reduction>> reductions;
    std::shared_ptr<const FeatureTable> table;
    std::optional<Problem> failure;
  };

  [[nodiscard]] std::size_t reads() const { return data_->sources().size() * passes_.size(); }
  void read(const Source& source, Pass& pass);
  void give_up(const Pass& pass, const Problem& problem);
  void keep(Wanted& wanted, std::shared_ptr<const Reduction> reduction);
  void join(Wanted& wanted);

  Dataset* data_;
  std::optional<Layout> layout_;
  std::vector<Pass> passes_;
  std::vector<Wanted> wanted_;
  std::set<std::string> remarks_;
  std::size_t next_ = 0;
  double bytes_ = 0;
};

}  // namespace sulcus
