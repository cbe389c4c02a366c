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

/// Makes a recipe's "figures" from its "steps", a recording at a time.
class FigureRun {
 public:
  /// What becomes of a figure that doesn't fit the recordings, such as a map of channels without positions.
  enum class Misfit : std::uint8_t { fails, becomes_note };

  /// `data` must outlive it.
  FigureRun(const Settings& recipe, Dataset& data, Misfit misfit);

  /// Feeds one more recording to the figures that take it. Without figures it is done at once.
  Progress advance();
  /// Empty until it is done.
  [[nodiscard]] const Results& results() const { return results_; }

 private:
  struct Item {
    Settings settings;
    std::vector<Settings> steps;
    std::vector<const Source*> sources;
    std::unique_ptr<SignalFigure> figure;
    std::vector<Identity> seen;
    Results results;
  };
  template <class Work>
  void attempt(Item& item, const Work& work);
  void feed(Item& item, const Source& source);
  void finish();

  Dataset* data_;
  Misfit misfit_;
  std::vector<Item> items_;
  std::size_t next_source_ = 0;
  Results results_;
};

}  // namespace sulcus
