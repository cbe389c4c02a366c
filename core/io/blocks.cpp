#include "io/blocks.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace sulcus {
namespace {

/// Sums are taken about the first value, so that a large mean costs no precision.
class Tally {
 public:
  void take(std::span<const float> values) {
    for (const double value : values) {
      if (!std::isfinite(value)) {
        continue;
      }
      if (count_ == 0) {
        centre_ = value;
      }
      ++count_;
      sum_ += value - centre_;
      squares_ += (value - centre_) * (value - centre_);
      summary_.min = std::min(summary_.min, value);
      summary_.max = std::max(summary_.max, value);
      summary_.whole = summary_.whole && std::floor(value) == value;
    }
  }

  [[nodiscard]] ChannelSummary summary(double offset) const {
    const double shift = sum_ / count_;
    return {.mean = offset + centre_ + shift,
            .sd = std::sqrt(std::max((squares_ / count_) - (shift * shift), 0.0)),
            .min = summary_.min + offset,
            .max = summary_.max + offset,
            .whole = summary_.whole && std::floor(offset) == offset};
  }

 private:
  ChannelSummary summary_;
  double count_ = 0;
  double centre_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

}  // namespace

std::vector<std::vector<Index>> channels_by_rate(const Header& header) {
  std::map<double, std::size_t> group_of;
  std::vector<std::vector<Index>> groups;
  for (Index channel = 0; channel < std::ssize(header.channels); ++channel) {
    const auto [entry, is_new] = group_of.emplace(header.channels[channel].rate, groups.size());
    if (is_new) {
      groups.emplace_back();
    }
    groups[entry->second].push_back(channel);
  }
  return groups;
}

void for_each_block(const Reader& reader, std::span<const Index> channels, const Context& context,
                    const std::function<void(Index, const Signals&)>& visit) {
  constexpr Index values_in_block = Index{1} << 22U;
  const Index step = std::max<Index>(values_in_block / std::ssize(channels), 1);
  const Index total = reader.samples(channels.front());
  for (Index first = 0; first < total; first += step) {
    visit(first, reader.read(channels, first, std::min(step, total - first), context));
  }
}

std::vector<ChannelSummary> summarise(const Reader& reader, const Context& context) {
  const Header& header = reader.header();
  std::vector<Tally> tallies(header.channels.size());
  for (const std::vector<Index>& channels : channels_by_rate(header)) {
    for_each_block(reader, channels, context, [&](Index, const Signals& block) {
      context.parallel_for(block.rows(), [&](Index row) { tallies[channels[row]].take(row_span(block, row)); });
    });
  }
  std::vector<ChannelSummary> summaries;
  summaries.reserve(tallies.size());
  for (std::size_t channel = 0; channel < tallies.size(); ++channel) {
    summaries.push_back(tallies[channel].summary(header.channels[channel].offset));
  }
  return summaries;
}

}  // namespace sulcus
