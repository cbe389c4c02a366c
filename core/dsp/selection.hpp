#pragma once

#include <span>
#include <vector>

#include "base/settings.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// No step gives a result of more than these 2 GB.
inline constexpr double most_samples = 1 << 29;

/// The rows of the EEG channels that are not marked bad.
std::vector<Index> good_eeg_rows(std::span<const Channel> channels);

/// Those of them that have a position on the head.
std::vector<Index> placed_rows(std::span<const Channel> channels);

Recording with_channels(const Recording& recording, std::span<const Index> rows);

/// The nearest whole number of samples, with halves going to the even one as in MNE. Clamped far beyond any recording.
Index to_samples(double seconds, double rate);

/// The seconds from its event of each of an epoch's samples.
std::vector<double> epoch_times(const Epochs& epochs, double rate);

/// The samples of an epoch that lie in the interval `name`, both ends included. Throws beside it if there are none.
Stretch samples_in_window(const Recording& recording, const Settings& settings, std::string_view name);
/// The same for one `window` of the list `name`.
Stretch samples_in_window(const Recording& recording, Interval window, const Settings& settings, std::string_view name);

struct Excerpt {
  std::vector<Segment> segments;
  /// Segments lie end to end, so their parts do too.
  Stretch columns;
};

/// What a continuous recording has of these seconds, both ends included. Throws, naming the recipe key, if nothing.
Excerpt crop_to(const Header& header, double rate, Interval seconds, std::string_view key);

/// When each stretch starts on the continuous recording's clock.
std::vector<double> stretch_starts(const Recording& recording);

}  // namespace sulcus
