#pragma once

#include "base/context.hpp"
#include "base/settings.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// Each channel's lowest and highest value in each of some equal columns of time: all that a screen can show of it.
class Envelope {
 public:
  Envelope(Interval seconds, Index channels, Index columns);

  /// Takes in the samples that lie `within` these seconds, and the lines that join them.
  void add(const Recording& recording, Interval within, const Context& context);
  /// Takes in an envelope with narrower columns.
  void add(const Envelope& finer);

  /// Where nothing lies in a column, the lowest value is +∞ and the highest -∞.
  [[nodiscard]] const Signals& lowest() const { return lowest_; }
  [[nodiscard]] const Signals& highest() const { return highest_; }
  /// For each column, the median of highest less lowest over these rows. NaN where nothing lies in it.
  [[nodiscard]] Eigen::VectorXf median_swings(std::span<const Index> rows) const;

 private:
  [[nodiscard]] double time_of(double column) const;
  [[nodiscard]] Index column_at(double seconds) const;

  Interval seconds_;
  Signals lowest_;
  Signals highest_;
};

}  // namespace sulcus
