#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "analysis/dataset.hpp"
#include "analysis/figures/signal_figure.hpp"
#include "analysis/job.hpp"

namespace sulcus {

/// The setting "figures", for the spec of a kind that draws them.
Parameter figures_parameter();

/// Adds `more`, with `name` before its ids and keys and `title` before its titles. Either may be empty.
void append(Results& results, Results more, const std::string& name, const std::string& title);

/// Makes a recipe's "figures" from its "steps", a recording at a time.
class FigureRun {
 public:
  /// What becomes of a figure that doesn't fit the recordings, such as a map of channels without positions.
  enum class Misfit : std::uint8_t { fails, becomes_note };

  /// `data` must outlive it.
  FigureRun(const Settings& recipe, Dataset& data, Misfit misfit);

  /// Feeds one more recording to the figures that take it, or finishes one more figure. Without figures it is done at
  /// once.
  Progress advance();
  /// Those of the figures that are finished.
  [[nodiscard]] const Results& results() const { return results_; }

 private:
  struct Item {
    Settings settings;
    std::vector<Settings> steps;
    std::vector<const Source*> sources;
    std::unique_ptr<SignalFigure> figure;
    /// Whether these are the runs that it names.
    bool as_named = true;
    std::vector<Identity> seen;
    double rate = 0;
    Results results;
  };
  template <class Work>
  void attempt(Item& item, const Work& work);
  struct Measured;
  std::shared_ptr<const Measured> measure(const Item& item, const Source& source, std::span<const Settings> steps);
  void feed(Item& item, const Source& source);
  void finish(Item& item);

  Dataset* data_;
  Misfit misfit_;
  std::vector<Item> items_;
  std::size_t next_source_ = 0;
  std::size_t next_to_finish_ = 0;
  Results results_;
};

}  // namespace sulcus
