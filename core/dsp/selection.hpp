#pragma once

#include <span>
#include <vector>

#include "base/settings.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// The rows of the EEG channels that are not marked bad.
std::vector<Index> good_eeg_rows(std::span<const Channel> channels);

Recording with_channels(const Recording& recording, std::span<const Index> rows);

/// The nearest whole number of samples, with halves going to the even one as in MNE. Clamped far beyond any recording.
Index to_samples(double seconds, double rate);

/// The seconds from its event of each of an epoch's samples.
std::vector<double> epoch_times(const Epochs& epochs, double rate);

/// The samples of an epoch that lie in the interval `name`, both ends included. Throws beside it if there are none.
Stretch samples_in_window(const Recording& recording, const Settings& settings, std::string_view name);

/// The recording's columns from each of `firsts` on, as the items of `epochs`.
Recording cut_epochs(const Recording& recording, Epochs epochs, std::span<const Index> firsts);

/// The events that mark a stretch as bad: as in MNE, those whose label starts with "bad".
class BadStretches {
 public:
  explicit BadStretches(std::span<const Event> events);

  /// Whether any overlaps these seconds.
  [[nodiscard]] bool touch(double from, double to) const;

 private:
  /// In order, and merged where they overlap.
  std::vector<Interval> stretches_;
};

}  // namespace sulcus
