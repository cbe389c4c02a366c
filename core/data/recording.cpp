#include "data/recording.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "data/montage.hpp"

namespace sulcus {
namespace {

Index samples_in(double seconds, double rate) { return static_cast<Index>(std::llrint(seconds * rate)); }

}  // namespace

Recording without_samples(const Recording& recording) {
  return {.header = recording.header, .rate = recording.rate, .epochs = recording.epochs};
}

std::vector<Stretch> stretches(const std::vector<Segment>& segments, double rate) {
  std::vector<Stretch> result;
  result.reserve(segments.size());
  Index first = 0;
  for (const Segment& segment : segments) {
    result.push_back({.first = first, .count = samples_in(segment.duration, rate)});
    first += result.back().count;
  }
  return result;
}

std::vector<Stretch> stretches(const Recording& recording) {
  if (!recording.epochs) {
    return stretches(recording.header.segments, recording.rate);
  }
  std::vector<Stretch> result(recording.epochs->items.size());
  for (Index epoch = 0; epoch < std::ssize(result); ++epoch) {
    result[epoch] = {.first = epoch * recording.epochs->length, .count = recording.epochs->length};
  }
  return result;
}

const Epochs& epochs_of(const Recording& recording, std::string_view key) {
  if (!recording.epochs) {
    throw Error({.code = ErrorCode::bad_recipe,
                 .message = R"(This needs epochs. Add the step "epochs" or "segments" before it.)",
                 .key = std::string(key)});
  }
  return *recording.epochs;
}

std::size_t bytes_held(const Recording& recording) {
  const Header& header = recording.header;
  return (recording.samples.size() * sizeof(float)) + (header.channels.size() * sizeof(Channel)) +
         (header.events.size() * sizeof(Event)) + (header.segments.size() * sizeof(Segment)) +
         (recording.epochs ? recording.epochs->items.size() * sizeof(Epoch) : 0);
}

std::string_view name_of(ChannelType type) {
  constexpr std::array names{"eeg", "eog", "emg", "ecg", "stim", "misc"};
  return names.at(static_cast<std::size_t>(type));
}

std::vector<std::string> channel_names(const Header& header) {
  std::vector<std::string> names(header.channels.size());
  std::ranges::transform(header.channels, names.begin(), &Channel::name);
  return names;
}

std::optional<Index> find_channel(const Header& header, std::string_view name) {
  const auto first_where = [&](const auto& matches) -> std::optional<Index> {
    const auto found = std::ranges::find_if(header.channels, matches, &Channel::name);
    return found == header.channels.end() ? std::nullopt : std::optional(found - header.channels.begin());
  };
  if (const auto row = first_where([&](const std::string& own) { return equal_ignoring_case(own, name); })) {
    return row;
  }
  const std::optional<std::string> electrode = electrode_name(name);
  return electrode ? first_where([&](const std::string& own) { return electrode_name(own) == electrode; })
                   : std::nullopt;
}

std::vector<Index> pick_channels(const Header& header, const std::vector<std::string>& names, std::string_view key) {
  std::vector<Index> rows;
  for (const std::string& name : names) {
    const std::optional<Index> row = find_channel(header, name);
    if (!row) {
      throw file_error(header.name,
                       concat("has no channel ", in_quotes(name), ". It has ",
                              listed(by_likeness(name, channel_names(header))), "; choose one under Channels."),
                       ErrorCode::mismatch, key);
    }
    rows.push_back(*row);
  }
  for (Index row = 0; names.empty() && row < std::ssize(header.channels); ++row) {
    if (header.channels[row].type == ChannelType::eeg) {
      rows.push_back(row);
    }
  }
  if (rows.empty()) {
    throw file_error(header.name,
                     concat("has no EEG channel. It has ", listed(channel_names(header)), "; choose under Channels."),
                     ErrorCode::mismatch, key);
  }
  return rows;
}

}  // namespace sulcus
