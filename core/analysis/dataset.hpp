#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analysis/readers.hpp"
#include "analysis/report.hpp"
#include "analysis/selection.hpp"
#include "base/context.hpp"
#include "base/settings.hpp"
#include "data/recording.hpp"
#include "io/catalog.hpp"

namespace sulcus {

/// If the first step is "channels", those. Otherwise all that have the first EEG channel's rate.
std::vector<Index> rows_to_read(const Header& header, std::span<const Settings> steps);
/// Those channels as a recording without samples. Throws, and names the recipe key, unless they share a rate.
Recording describe_rows(const Header& header, std::span<const Index> rows, std::string_view key);
/// An error that names no recipe key gets the step's.
Recording apply_step(const Settings& step, const Recording& recording, const Context& context);

/// The recordings that a recipe's "data" selects, and the way to their samples through the session's cache.
/// Only the engine's own thread may use it.
class Dataset {
 public:
  /// Throws if nothing is selected.
  Dataset(std::shared_ptr<const Catalog> catalog, const Settings& data, Readers readers);

  [[nodiscard]] const Context& context() const { return readers_.context(); }
  [[nodiscard]] Cache& cache() const { return readers_.cache(); }
  [[nodiscard]] const Readers& readers() const { return readers_; }
  [[nodiscard]] const std::vector<const Source*>& sources() const { return selection_.sources; }
  [[nodiscard]] const std::vector<const PublishedFeatures*>& published() const { return selection_.published; }

  /// Null if the file turns out to be unreadable: it is then left out, and the report says so.
  std::shared_ptr<const Reader> open(const Source& source);
  /// The recording after `steps`, starting from the longest run of first steps that is cached; null as for `open`.
  std::shared_ptr<const Recording> load(const Source& source, std::span<const Settings> steps);
  /// Names the result of `load`, and so starts the cache key of whatever is computed from it.
  [[nodiscard]] std::string key_of(const Source& source, std::span<const Settings> steps) const;
  /// Counts a source as an input without opening it, where what a job made of `load` with these steps was cached.
  void mark_used(const Source& source, std::span<const Settings> steps = {});

  /// The files that have gone into the results.
  [[nodiscard]] std::vector<File> inputs() const;
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
  [[nodiscard]] bool simulated() const { return simulated_; }
  /// What was found, what is missing and what was left out.
  [[nodiscard]] std::vector<Block> blocks() const;

 private:
  /// What the report must still say of a recording when only its features are left in the cache.
  struct Remarks {
    std::vector<std::string> warnings;
    bool simulated = false;
  };

  void take_note(const Source& source, const Remarks& remarks);
  void leave_out(const Source& source, const Problem& problem);
  void remember(const Source& source, std::span<const Settings> steps, const Header& header);
  std::shared_ptr<const Recording> read(const Source& source, std::span<const Settings> picking);

  std::shared_ptr<const Catalog> catalog_;
  Readers readers_;
  Selection selection_;
  std::set<const Source*> used_;
  std::set<const Source*> left_out_;
  std::vector<Problem> problems_;
  std::set<std::string> warnings_;
  bool simulated_ = false;
};

}  // namespace sulcus
