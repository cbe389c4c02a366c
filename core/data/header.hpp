#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sulcus {

enum class ChannelType : std::uint8_t { eeg, eog, emg, ecg, stim, misc };

/// A direction from the centre of the head, of length 1: x to the right ear, y to the nose, z up.
using Position = std::array<double, 3>;

struct Channel {
  /// An electrode's usual spelling where the label is one ("Fc5." becomes "FC5"), and otherwise the label.
  std::string name;
  ChannelType type = ChannelType::eeg;
  /// "µV" for every voltage.
  std::string unit = "µV";
  double rate = 0;
  /// Taken from the samples before they became float32: the true value is sample + offset. Zero unless it is large.
  double offset = 0;
  /// The file's own position, or else the name's standard one.
  std::optional<Position> position;
  bool bad = false;
};

/// A stretch without gaps. In the samples, segments lie end to end.
struct Segment {
  /// Seconds from the first sample.
  double start = 0;
  double duration = 0;
  /// Seconds at its start that precede the trial proper, such as DEAP's baseline.
  double lead_in = 0;
  /// What the person said of this trial, such as DEAP's "valence".
  std::map<std::string, double> ratings;
  /// The number in the id of its first row, where a table has ids such as "subj1_series1_1068".
  std::optional<std::int64_t> first_id;
};

struct Event {
  /// Seconds from the first sample, on the same clock as `Segment::start`.
  double onset = 0;
  double duration = 0;
  std::string label;
  /// What the label stands for in this run, where the data set is known: T1 may be "left fist" or "both fists".
  std::string meaning;
};

/// Whose recording it is. Numbers have no leading zeros, and what is unknown is empty.
struct Identity {
  std::string subject;
  std::string session;
  std::string task;
  std::string run;
};

/// All of a recording but its samples.
struct Header {
  /// The file's name, for messages.
  std::string name;
  /// With its folders, which tell files of one name apart.
  std::string path;
  Identity identity;
  std::vector<Channel> channels;
  /// At least one, unless there are no samples.
  std::vector<Segment> segments;
  /// In order of onset.
  std::vector<Event> events;
  /// What a reader should know: faults of the file, and what a step dropped or repaired.
  std::vector<std::string> warnings;
  bool simulated = false;
};

}  // namespace sulcus
