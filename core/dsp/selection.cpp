#include "dsp/selection.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace sulcus {

std::vector<Index> good_eeg_rows(std::span<const Channel> channels) {
  std::vector<Index> rows;
  for (Index row = 0; row < std::ssize(channels); ++row) {
    if (channels[row].type == ChannelType::eeg && !channels[row].bad) {
      rows.push_back(row);
    }
  }
  return rows;
}

std::vector<Index> placed_rows(std::span<const Channel> channels) {
  std::vector<Index> rows = good_eeg_rows(channels);
  std::erase_if(rows, [&](Index row) { return !channels[row].position; });
  return rows;
}

Recording with_channels(const Recording& recording, std::span<const Index> rows) {
  Recording result = without_samples(recording);
  result.header.channels.clear();
  result.samples.resize(std::ssize(rows), recording.samples.cols());
  for (Index row = 0; row < std::ssize(rows); ++row) {
    result.header.channels.push_back(recording.header.channels[rows[row]]);
    result.samples.row(row) = recording.samples.row(rows[row]);
  }
  return result;
}

Index to_samples(double seconds, double rate) {
  constexpr double farthest = (1 << 30) - 1;
  return static_cast<Index>(std::nearbyint(std::clamp(seconds * rate, -farthest, farthest)));
}

std::vector<double> epoch_times(const Epochs& epochs, double rate) {
  std::vector<double> times(epochs.length);
  for (Index sample = 0; sample < epochs.length; ++sample) {
    times[sample] = epochs.first_time + (sample / rate);
  }
  return times;
}

Stretch samples_in_window(const Recording& recording, const Settings& settings, std::string_view name) {
  return samples_in_window(recording, settings.interval(name), settings, name);
}

Stretch samples_in_window(const Recording& recording, Interval window, const Settings& settings,
                          std::string_view name) {
  constexpr double slack = 1e-6;
  const Epochs& epochs = epochs_of(recording, settings.key());

  const double from = (window.from - epochs.first_time) * recording.rate;
  const double to = (window.to - epochs.first_time) * recording.rate;
  // Epochs are cut at the nearest sample, so a window that starts where they do takes their first sample too.
  const double first = from <= 0.5 + slack ? 0 : std::ceil(from - slack);
  const double last = std::min(std::floor(to + slack), epochs.length - 1.0);
  if (last < first) {
    throw settings.error(name,
                         concat("No sample lies from ", window.from, " to ", window.to, " s: the epochs run from ",
                                epochs.first_time, " to ", epoch_times(epochs, recording.rate).back(), " s."));
  }
  return {static_cast<Index>(first), static_cast<Index>(last - first) + 1};
}

Excerpt crop_to(const Header& header, double rate, Interval seconds, std::string_view key) {
  const std::vector<Stretch> parts = stretches(header.segments, rate);
  Excerpt excerpt;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const double start = header.segments[index].start;
    const Index first = std::max<Index>(to_samples(seconds.from - start, rate), 0);
    const Index count = std::min(to_samples(seconds.to - start, rate) + 1, parts[index].count) - first;
    if (count > 0) {
      excerpt.columns.first = excerpt.segments.empty() ? parts[index].first + first : excerpt.columns.first;
      excerpt.columns.count += count;
      Segment& segment = excerpt.segments.emplace_back(header.segments[index]);
      segment.start += first / rate;
      segment.lead_in = std::max(segment.lead_in - (first / rate), 0.0);
      segment.duration = count / rate;
    }
  }
  if (excerpt.segments.empty()) {
    throw file_error(header.name, concat("has no samples from ", seconds.from, " to ", seconds.to, " s."),
                     ErrorCode::mismatch, key);
  }
  return excerpt;
}

std::vector<double> stretch_starts(const Recording& recording) {
  std::vector<double> starts;
  if (recording.epochs) {
    std::ranges::transform(recording.epochs->items, std::back_inserter(starts), &Epoch::start);
  } else {
    std::ranges::transform(recording.header.segments, std::back_inserter(starts), &Segment::start);
  }
  return starts;
}

}  // namespace sulcus
