#include "io/blocks.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "kernels/sums.hpp"

namespace sulcus {
namespace {

class Tally {
 public:
  void take(std::span<const float> values) {
    const double mean = mean_of(values);
    if (std::isfinite(mean)) {
      take_finite(values, mean);
      return;
    }
    std::vector<float> finite;
    std::ranges::copy_if(values, std::back_inserter(finite), [](float value) { return std::isfinite(value); });
    if (!finite.empty()) {
      take_finite(finite, mean_of(finite));
    }
  }

  [[nodiscard]] ChannelSummary summary(double offset) const {
    return {.mean = count_ > 0 ? offset + summary_.mean : NAN,
            .sd = std::sqrt(squares_ / count_),
            .min = summary_.min + offset,
            .max = summary_.max + offset,
            .whole = summary_.whole && std::floor(offset) == offset};
  }

 private:
  /// Squares are taken about each block's own mean, so that a large one costs no precision.
  void take_finite(std::span<const float> values, double mean) {
    const auto count = static_cast<double>(values.size());
    const double step = mean - summary_.mean;
    const double share = count / (count_ + count);
    squares_ += (count * mean_square_about(mean, values)) + (step * step * count_ * share);
    summary_.mean += step * share;
    count_ += count;
    const auto all = Eigen::ArrayXf::Map(values.data(), std::ssize(values));
    summary_.min = std::min<double>(summary_.min, all.minCoeff());
    summary_.max = std::max<double>(summary_.max, all.maxCoeff());
    summary_.whole = summary_.whole && (all.floor() - all).abs().maxCoeff() == 0;
  }

  ChannelSummary summary_;
  double count_ = 0;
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

std::vector<ChannelSummary> summarise(const Reader& reader, const Context& context) {
  const Header& header = reader.header();
  std::vector<Tally> tallies(header.channels.size());
  for (const std::vector<Index>& channels : channels_by_rate(header)) {
    constexpr Index values_in_block = Index{1} << 21U;
    const Index step = std::max<Index>(values_in_block / std::ssize(channels), 1);
    const Index total = reader.samples(channels.front());
    for (Index first = 0; first < total; first += std::min(step, total - first)) {
      const Signals block = reader.read(channels, first, std::min(step, total - first), context);
      context.parallel_for(block.rows(), [&](Index row) { tallies[channels[row]].take(row_span(block, row)); });
    }
  }
  std::vector<ChannelSummary> summaries;
  summaries.reserve(tallies.size());
  for (std::size_t channel = 0; channel < tallies.size(); ++channel) {
    summaries.push_back(tallies[channel].summary(header.channels[channel].offset));
  }
  return summaries;
}

}  // namespace sulcus
