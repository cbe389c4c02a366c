#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "data/header.hpp"
#include "io/byte_source.hpp"
#include "io/reading.hpp"
#include "io/samples.hpp"
#include "io/tables/grid.hpp"

namespace sulcus {

enum class Role : std::uint8_t {
  ignored,
  channel,
  /// Codes or words that become events. A column of codes is a channel too.
  marker,
  /// Seconds, for the events to its left.
  duration,
  time,
  /// Numbers the samples, as "17" or "subj1_series1_17".
  counter,
  /// A change in it starts a new segment.
  segment,
};

struct TableColumn {
  Role role = Role::ignored;
  std::string name;
  /// Its index among the layout's channels.
  std::optional<std::size_t> channel;
};

/// What each column of a table of signals is.
struct TableLayout {
  char separator = ',';
  std::optional<char> decimal_mark;
  std::vector<TableColumn> columns;
  /// Their rates are not set yet.
  std::vector<Channel> channels;
  /// From each channel's numbers to its unit, less its offset.
  std::vector<SampleScale> scales;
  /// What the file or its kind of device says.
  std::optional<double> stated_rate;
  /// How many seconds a unit of the time column is. It is 0 without such a column, or if that can't be told.
  double time_unit = 0;
  /// The counter is the id of the grasp-and-lift tables.
  bool has_ids = false;
  bool simulated = false;
  std::vector<std::string> warnings;

  /// Returns its index.
  std::size_t add_channel(Channel channel, double gain = 1);
};

/// False for lists of participants, events or positions.
bool holds_signals(const TableGrid& grid);

/// Throws a question if the table leaves its rate or its unit open.
TableLayout lay_out(const File& file, const TableGrid& grid, const FileAnswers& answers);

Error ask_for_rate(std::string_view path);

/// Seconds since midnight for "2017-11-02 12:33:05.090", and a number as it is.
std::optional<double> parse_time(std::string_view cell);
/// "subj1_series1_17" is 17, and so is "17".
std::optional<double> parse_counter(std::string_view cell);

}  // namespace sulcus
