#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "data/montage.hpp"
#include "io/labels.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/paths.hpp"
#include "io/positions.hpp"
#include "io/side_files/named_table.hpp"
#include "io/side_files/side_files.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

constexpr std::string_view name_headings = "name,label,labels,channel,electrode,channelname,chname";

/// Finds channels by label, or else by electrode, and never by their order.
class ChannelFinder {
 public:
  explicit ChannelFinder(std::vector<Channel>& channels) {
    for (Channel& channel : channels) {
      by_name_.emplace(lower(channel.name), &channel);
    }
    for (Channel& channel : channels) {
      by_name_.emplace(electrode_key(channel.name), &channel);
    }
  }

  [[nodiscard]] Channel* find(std::string_view name) const {
    auto found = by_name_.find(lower(name));
    found = found == by_name_.end() ? by_name_.find(electrode_key(name)) : found;
    return found == by_name_.end() ? nullptr : found->second;
  }

 private:
  static std::string electrode_key(std::string_view name) {
    return lower(electrode_name(name).value_or(std::string(name)));
  }

  std::map<std::string, Channel*> by_name_;
};

using NamedPositions = std::vector<std::pair<std::string, std::optional<Position>>>;

std::optional<Position> cartesian(std::optional<double> x, std::optional<double> y, std::optional<double> z,
                                  bool x_to_nose) {
  if (!x || !y || !z) {
    return std::nullopt;
  }
  return x_to_nose ? direction_of(-*y, *x, *z) : direction_of(*x, *y, *z);
}

/// A line of .sfp is a label, x, y and z. One of .locs is a number, an angle, a radius and a label.
NamedPositions positions_in_lines(const File& file, const Host& host) {
  const std::string text = read_text(file, host);
  const bool is_polar = extension_of(file.path) != "sfp";
  NamedPositions positions;
  for (std::string_view rest = text; !rest.empty() && positions.size() < 2 * limits::channels.most;) {
    const std::string_view line = take_line(rest);
    for (const char separator : std::string_view(" ;,")) {
      const Cells cells = CellScanner(line, separator).take_row();
      if (cells.size() >= 4 && parse_number(cells[1]) && parse_number(cells[2])) {
        positions.emplace_back(
            is_polar ? cells[3].substr(0, cells[3].find_last_not_of('.') + 1) : cells[0],
            is_polar ? from_eeglab_polar(*parse_number(cells[1]), *parse_number(cells[2]))
                     : cartesian(parse_number(cells[1]), parse_number(cells[2]), parse_number(cells[3]), false));
        break;
      }
    }
  }
  return positions;
}

/// In these of BIDS's coordinate systems, x points to the nose and y to the left.
bool has_x_to_nose(const std::optional<File>& coordinate_system, const Host& host) {
  const std::string text = coordinate_system ? lower(read_text(*coordinate_system, host)) : "";
  return std::ranges::any_of(std::array{"\"ctf\"", "\"eeglab", "\"4dbti\"", "\"kityokogawa\""},
                             [&](const char* name) { return text.find(name) != std::string::npos; });
}

NamedPositions positions_in_table(const File& file, bool x_to_nose, const Host& host) {
  const NamedTable table(file, name_headings, host);
  const auto name = table.column(name_headings);
  const std::array axes{table.column("x"), table.column("y"), table.column("z")};
  NamedPositions positions;
  for (const Cells& row : table.rows()) {
    positions.emplace_back(cell_text(value_at(row, name)),
                           cartesian(table.number_at(row, axes[0]), table.number_at(row, axes[1]),
                                     table.number_at(row, axes[2]), x_to_nose));
  }
  return positions;
}

}  // namespace

void apply_channel_table(const File& file, const Host& host, Header& header) {
  const NamedTable table(file, name_headings, host);
  const ChannelFinder channels(header.channels);
  const auto name = table.column(name_headings);
  const auto type = table.column("type");
  const auto status = table.column("status");
  std::vector<std::string> unknown;
  for (const Cells& row : table.rows()) {
    Channel* const channel = channels.find(cell_text(value_at(row, name)));
    if (channel == nullptr) {
      unknown.emplace_back(value_at(row, name));
      continue;
    }
    if (!value_at(row, type).empty()) {
      channel->type = type_in_label(value_at(row, type)).value_or(ChannelType::misc);
    }
    channel->bad = channel->bad || equal_ignoring_case(value_at(row, status), "bad");
  }
  if (!unknown.empty()) {
    header.warnings.push_back(concat(file_name(file.path), " lists ", listed(unknown), ", which the recording lacks."));
  }
}

void apply_positions(const File& file, const std::optional<File>& coordinate_system, const Host& host, Header& header) {
  const NamedPositions positions = is_one_of(extension_of(file.path), "locs,loc,sfp")
                                       ? positions_in_lines(file, host)
                                       : positions_in_table(file, has_x_to_nose(coordinate_system, host), host);
  std::vector<Channel> placed = header.channels;
  for (Channel& channel : placed) {
    channel.position.reset();
  }
  const ChannelFinder channels(placed);
  for (const auto& [name, position] : positions) {
    if (Channel* const channel = channels.find(name)) {
      channel->position = position;
    }
  }
  if (std::ranges::none_of(placed, [](const Channel& channel) { return channel.position.has_value(); })) {
    header.warnings.push_back(concat(file_name(file.path), " gives no position for any of the recording's channels."));
    return;
  }
  face_forward(placed);
  header.channels = std::move(placed);
}

}  // namespace sulcus
