#include <algorithm>

#include "base/text.hpp"
#include "dsp/selection.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

std::vector<Index> reference_rows(const Header& header, const Settings& settings) {
  if (!settings.texts("channels").empty()) {
    return pick_channels(header, settings.texts("channels"), settings.key("channels"));
  }
  std::vector<Index> rows = good_eeg_rows(header.channels);
  if (rows.size() < 2) {
    throw settings.error("channels", concat("An average reference needs two good EEG channels or more, and ",
                                            header.name, " has ", rows.size(), " here."));
  }
  return rows;
}

Recording rereference(const Recording& recording, const Settings& settings, const Context& context) {
  constexpr Index block_length = 1024;
  const std::vector<Index> rows = reference_rows(recording.header, settings);
  const Signals& samples = recording.samples;
  Recording result = without_samples(recording);
  result.samples.resizeLike(samples);
  context.parallel_for((samples.cols() + block_length - 1) / block_length, [&](Index block) {
    const Index first = block * block_length;
    const Index count = std::min(block_length, samples.cols() - first);
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(count);
    for (const Index row : rows) {
      sum += samples.row(row).segment(first, count).cast<double>();
    }
    const Eigen::RowVectorXf reference = (sum / std::ssize(rows)).cast<float>();
    for (Index row = 0; row < samples.rows(); ++row) {
      auto referenced = result.samples.row(row).segment(first, count);
      referenced = samples.row(row).segment(first, count);
      if (recording.header.channels[row].type == ChannelType::eeg) {
        referenced -= reference;
      }
    }
  });
  double offset = 0;
  for (const Index row : rows) {
    offset += recording.header.channels[row].offset / std::ssize(rows);
  }
  for (Channel& channel : result.header.channels) {
    channel.offset -= channel.type == ChannelType::eeg ? offset : 0;
  }
  return result;
}

std::optional<Position> midway(const Channel& first, const Channel& second) {
  if (!first.position || !second.position) {
    return std::nullopt;
  }
  const Eigen::Vector3d sum = Eigen::Vector3d(first.position->data()) + Eigen::Vector3d(second.position->data());
  const Eigen::Vector3d middle = sum.norm() > 1e-6 ? sum.normalized() : Eigen::Vector3d::UnitZ();
  return Position{middle.x(), middle.y(), middle.z()};
}

Recording derive_bipolar(const Recording& recording, const Settings& settings, const Context& /*context*/) {
  const std::vector<std::string> anodes = settings.texts("anodes");
  const std::vector<std::string> cathodes = settings.texts("cathodes");
  if (anodes.empty() || anodes.size() != cathodes.size()) {
    throw settings.error("cathodes", "Choose one anode or more, and as many cathodes.", ErrorCode::bad_recipe);
  }
  Recording result = without_samples(recording);
  result.header.channels.clear();
  result.samples.resize(std::ssize(anodes), recording.samples.cols());
  for (Index pair = 0; pair < std::ssize(anodes); ++pair) {
    const Index plus = pick_channels(recording.header, {anodes[pair]}, settings.key("anodes")).front();
    const Index minus = pick_channels(recording.header, {cathodes[pair]}, settings.key("cathodes")).front();
    const Channel& cathode = recording.header.channels[minus];
    Channel channel = recording.header.channels[plus];
    channel.name += "-" + cathode.name;
    channel.offset -= cathode.offset;
    channel.position = midway(channel, cathode);
    channel.bad = channel.bad || cathode.bad;
    result.header.channels.push_back(std::move(channel));
    result.samples.row(pair) = recording.samples.row(plus) - recording.samples.row(minus);
  }
  return result;
}

const bool reference_registered = steps().add(
    {.name = "reference",
     .title = "Re-reference",
     .help = "Measures each EEG channel against the average of all the good ones, or of some that you choose.",
     .method = "The EEG was re-referenced to the average[ of {channels}].",
     .parameters = {{.name = "channels",
                     .type = ValueType::channels,
                     .initial = "null",
                     .help = "The new reference, such as the two mastoids. Without any, the average of all."}}},
    rereference);

const bool bipolar_registered = steps().add(
    {.name = "bipolar",
     .title = "Bipolar pairs",
     .help = "Replaces the channels by differences between pairs of them.",
     .method = "Bipolar channels were formed: {anodes} minus {cathodes}, in turn.",
     .parameters = {{.name = "anodes", .type = ValueType::channels, .help = "The first channel of each pair."},
                    {.name = "cathodes",
                     .type = ValueType::channels,
                     .help = "The channel that is subtracted from each."}}},
    derive_bipolar);

}  // namespace
}  // namespace sulcus
