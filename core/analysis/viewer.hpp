#pragma once

#include <memory>
#include <vector>

#include "analysis/dataset.hpp"
#include "dsp/envelope.hpp"

namespace sulcus {

/// Shows any stretch of one recording after some steps. A long recording is read and processed in tiles of time, with
/// margins for its filters, unless a step needs all of it.
class Viewer {
 public:
  struct View {
    Envelope envelope;
    /// How many of the range's tiles are in it, and how many there are.
    int tiles_done = 0;
    int tiles = 0;
  };

  /// `data` holds the one recording. It and `tiles` must outlive the viewer. For `glance`, see `Readers::glance`.
  Viewer(Dataset& data, Cache& tiles, std::vector<Settings> steps, bool glance);

  /// The recording after the steps, without its samples.
  [[nodiscard]] const Recording& description() const { return description_; }

  /// To stay quick it reads only a few tiles after the first `tiles_done`, so a wide range takes several calls.
  View view(Interval seconds, Index columns, int tiles_done);

 private:
  [[nodiscard]] Interval seconds_of(int tile) const { return {tile * tile_seconds_, (tile + 1) * tile_seconds_}; }
  [[nodiscard]] std::vector<int> tiles_in(Interval seconds) const;
  [[nodiscard]] Recording read_tile(int tile) const;
  std::shared_ptr<const Recording> cached_tile(int tile);

  Dataset* data_;
  Cache* tiles_;
  std::vector<Settings> steps_;
  std::string key_;
  std::shared_ptr<const Reader> reader_;
  std::vector<Index> rows_;
  Recording description_;
  /// Null where it goes by tiles.
  std::shared_ptr<const Recording> whole_;
  double margin_ = 0;
  double tile_seconds_ = 0;
};

}  // namespace sulcus
