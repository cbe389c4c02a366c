#pragma once

#include <optional>
#include <vector>

#include "io/format.hpp"

namespace sulcus {

/// Files that describe a recording of any format, and go before what it says itself.
struct SideFiles {
  std::optional<File> events;
  std::optional<File> channels;
  std::optional<File> positions;
  std::optional<File> coordinate_system;

  [[nodiscard]] std::vector<File> all() const;
};

/// Those that the user has named, those of BIDS, and those that share the recording's name.
SideFiles find_side_files(const UnknownFile& candidate);
void apply_side_files(const SideFiles& files, const Opening& opening, Header& header);

/// From a table with an "onset" column, or from an EDF+ file.
void replace_events(const File& file, const Opening& opening, Header& header);
/// Types and bad channels, from BIDS's channels.tsv.
void apply_channel_table(const File& file, const Host& host, Header& header);
/// From .locs, .sfp or a table with "name", "x", "y" and "z".
void apply_positions(const File& file, const std::optional<File>& coordinate_system, const Host& host, Header& header);

}  // namespace sulcus
