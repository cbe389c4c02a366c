#include <algorithm>
#include <map>

#include "dsp/extractor.hpp"
#include "dsp/wavelets/transform.hpp"

namespace sulcus {
namespace {

/// The true values of up to `lane_count` channels in one epoch. A flat channel becomes zeros, whatever its level.
LaneSignal lanes_of(const Recording& epochs, Index epoch, Index first_channel) {
  const Index length = epochs.epochs->length;
  LaneSignal signal(length, Lanes::Zero());
  for (Index lane = 0; lane < std::min(lane_count, epochs.samples.rows() - first_channel); ++lane) {
    const auto samples = row_span(epochs.samples, first_channel + lane).subspan(epoch * length, length);
    if (std::ranges::adjacent_find(samples, std::not_equal_to()) != samples.end()) {
      const double offset = epochs.header.channels[first_channel + lane].offset;
      for (Index time = 0; time < length; ++time) {
        signal[time](lane) = samples[time] + offset;
      }
    }
  }
  return signal;
}

Lanes energy(const LaneSignal& band) {
  Lanes sum = Lanes::Zero();
  for (const Lanes& values : band) {
    sum += values.square();
  }
  return sum;
}

/// Fills in the features of one wavelet, by level. The deepest transform holds the others.
void fill_levels(const Recording& epochs, const Wavelet& wavelet, const std::multimap<int, Matrix*>& levels,
                 const Context& context) {
  const Index channels = epochs.samples.rows();
  const Index groups = (channels + lane_count - 1) / lane_count;
  const int deepest = levels.rbegin()->first;
  context.parallel_for(std::ssize(epochs.epochs->items) * groups, [&](Index task) {
    const Index epoch = task / groups;
    const Index first = task % groups * lane_count;
    const WaveletPyramid pyramid(wavelet, lanes_of(epochs, epoch, first), deepest);
    Eigen::Array<double, lane_count, Eigen::Dynamic> energies(lane_count, deepest + 1);
    for (int level = 1; level <= deepest; ++level) {
      energies.col(level) = energy(pyramid.detail_band(level));
    }
    for (const auto& [level, values] : levels) {
      energies.col(0) = energy(pyramid.approximation_band(level));
      for (Index lane = 0; lane < std::min(lane_count, channels - first); ++lane) {
        const auto bands = energies.row(lane).head(level + 1);
        const double total = bands.sum();
        values->row(epoch).segment((first + lane) * (level + 1), level + 1) = bands / (total == 0 ? 1 : total);
      }
    }
  });
}

std::vector<Features> extract_each(const Recording& epochs, std::span<const Settings> settings,
                                   const Context& context) {
  const Index rows = std::ssize(epochs_of(epochs, "features").items);
  std::vector<Features> features(settings.size());
  std::map<std::string, std::pair<Wavelet, std::multimap<int, Matrix*>>> by_wavelet;
  for (std::size_t index = 0; index < settings.size(); ++index) {
    const int level = settings[index].integer("level");
    features[index] = {.values = Matrix(rows, epochs.samples.rows() * (level + 1)),
                       .columns = {.channels = channel_names(epochs.header), .parts = band_names(level)}};
    auto& [wavelet, levels] = by_wavelet[settings[index].text("wavelet")];
    wavelet = wavelet_of(settings[index]);
    levels.emplace(level, &features[index].values);
  }
  for (const auto& [name, work] : by_wavelet) {
    fill_levels(epochs, work.first, work.second, context);
  }
  return features;
}

Features extract(const Recording& epochs, const Settings& settings, const Context& context) {
  return std::move(extract_each(epochs, {&settings, 1}, context).front());
}

const bool registered = extractors().add(
    {.name = "wavelet-energy",
     .title = "Relative wavelet energy",
     .help = "Takes each channel apart into octave bands, and gives each band's share of the channel's energy.",
     .method = "Each channel was decomposed to level {level} with the {wavelet} wavelet and symmetric padding. Each "
               "band was rebuilt alone, and its share of the channel's energy was a feature.",
     .parameters = {wavelet_parameter(), level_parameter()}},
    {.extract = extract, .extract_each = extract_each});

}  // namespace
}  // namespace sulcus
