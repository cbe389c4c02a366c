#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/matrix.hpp"
#include "data/header.hpp"

namespace sulcus {

/// Consecutive columns of a recording's samples.
struct Stretch {
  Index first = 0;
  Index count = 0;
};

struct Epoch {
  /// Its class: an event's, the subject, or a rating's level.
  std::string label;
  /// Where its first sample lay in the continuous recording, in seconds. It tells which epochs overlap.
  double start = 0;
  /// Pieces of one trial share this number, and stay on one side of a split.
  int trial = 0;
};

struct DroppedEpoch {
  Epoch epoch;
  /// Continues "Dropped because it": "reaches past an end".
  std::string reason;
};

struct Epochs {
  /// The time of each epoch's first sample, in seconds from its event.
  double first_time = 0;
  Index length = 0;
  /// In the order that the recipe names them.
  std::vector<std::string> classes;
  std::vector<Epoch> items;
  std::vector<DroppedEpoch> dropped;
};

/// Channels of one rate, in memory. Cut into epochs it is still a recording, whose stretches are the epochs, so each
/// step is written once for both.
struct Recording {
  Header header;
  double rate = 0;
  /// Where present, the samples are these epochs end to end. The header's segments and events stay as they were.
  std::optional<Epochs> epochs;
  Signals samples;
};

/// A copy of everything but the samples, for a step to fill.
Recording without_samples(const Recording& recording);
/// Where each segment lies among samples of the given rate.
std::vector<Stretch> stretches(const std::vector<Segment>& segments, double rate);
/// The epochs if it has any, or else the segments. No filter or window crosses from one into the next.
std::vector<Stretch> stretches(const Recording& recording);
/// Throws, and names the recipe key, unless a step has cut epochs.
const Epochs& epochs_of(const Recording& recording, std::string_view key);
std::size_t bytes_held(const Recording& recording);

std::string_view name_of(ChannelType type);
std::vector<std::string> channel_names(const Header& header);
/// Ignores letter case, and knows the old names T3, T4, T5 and T6.
std::optional<Index> find_channel(const Header& header, std::string_view name);
/// The named channels' rows, or without names the EEG channels'. Throws, and names the recipe key, if one is missing.
std::vector<Index> pick_channels(const Header& header, const std::vector<std::string>& names, std::string_view key);

}  // namespace sulcus
