#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "data/montage.hpp"
#include "io/arrays/array_reader.hpp"
#include "io/bytes.hpp"
#include "io/format.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/paths.hpp"
#include "io/sample_clock.hpp"
#include "io/tables/clock.hpp"
#include "io/tables/devices.hpp"
#include "io/tables/gaps.hpp"
#include "io/tables/kaggle_events.hpp"
#include "io/tables/rows.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

bool runs_backwards(const std::vector<double>& times) {
  return times.size() > 2 && times.front() > times.back() && std::is_sorted(times.rbegin(), times.rend());
}

/// What the file says goes before an answer, which may have been meant for other files.
double choose_rate(const Opening& opening, const TableLayout& layout, const TableRows& rows) {
  if (runs_backwards(rows.times)) {
    throw file_error(opening.file.path, "has its latest row first. Sort it by time, with the earliest first.");
  }
  const auto measured = layout.time_unit > 0 ? rate_of_times(rows.times) : std::nullopt;
  const auto& answer = opening.answers.rate;
  const bool answer_fits = answer && (!measured || std::abs((*answer / *measured) - 1) < 0.05);
  const auto rate = layout.stated_rate ? layout.stated_rate : (answer_fits ? answer : measured);
  if (!rate) {
    throw ask_for_rate(opening.file.path);
  }
  return checked_rate(opening.file.path, *rate);
}

/// An export joins a sample's events by bars, and may repeat the code of a marker column.
void add_labels(const TableMarker& marker, double onset, std::vector<Event>& events) {
  std::string_view durations = marker.durations;
  const std::size_t earlier = events.size();
  for (std::string_view rest = marker.label; !rest.empty();) {
    const std::string_view label = rest.substr(0, rest.find(event_divider));
    rest.remove_prefix(std::min(label.size() + event_divider.size(), rest.size()));
    if (earlier == 0 || events[earlier - 1].onset != onset || events[earlier - 1].label != label) {
      const double duration = parse_number(take_until(durations, '|')).value_or(0);
      events.push_back({.onset = onset, .duration = std::max(duration, 0.0), .label = std::string(label)});
    } else {
      take_until(durations, '|');
    }
  }
}

void add_markers(const TableRows& rows, double rate, Header& header) {
  const SampleClock clock(header.segments, rate);
  for (const TableMarker& marker : rows.markers) {
    add_labels(marker, clock.time_of(marker.row), header.events);
    check_limit(header.name, header.events.size(), limits::events);
    if (marker.repeats > 0) {
      Event& event = header.events.back();
      event.duration = clock.time_of(marker.row + marker.repeats) + (1 / rate) - event.onset;
    }
  }
}

void keep_first_ids(const TableRows& rows, double rate, Header& header) {
  for (Segment& segment : header.segments) {
    if (const double id = rows.counters.at(std::lround(segment.start * rate)); std::abs(id) < 0x1p53) {
      segment.first_id = static_cast<std::int64_t>(id);
    }
  }
}

std::unique_ptr<FileReader> open_table(const Opening& opening) {
  const File& file = opening.file;
  const TableStart start(file, opening.host);
  const TableGrid& grid = start.grid().value();
  const TableLayout layout = lay_out(file, grid, opening.answers);
  TableRows rows = read_rows(start.body(opening.host), layout, opening.context);
  constexpr Index many_columns = 32;
  if (grid.headings.empty() && std::ssize(layout.channels) > std::max(rows.count, many_columns)) {
    throw file_error(file.path, "has more columns than rows. Save it with a column for each channel.");
  }
  for (double& time : rows.times) {
    time *= layout.time_unit;
  }
  const double rate = choose_rate(opening, layout, rows);
  auto reader = std::make_unique<ArrayReader>(
      StoredArray{.file = {file.path, memory_source(Tensor::of(std::move(rows.values)))},
                  .type = SampleType::f32,
                  .shape = {layout.channels.size(), static_cast<std::uint64_t>(rows.count)},
                  .column_major = true,
                  .in_memory = true},
      ArrayAxes{});
  Header& header = reader->draft();
  header.name = file.path;
  header.warnings = layout.warnings;
  header.simulated = layout.simulated;
  for (Channel channel : layout.channels) {
    channel.rate = rate;
    reader->add_channel(channel, {.shift = channel.offset});
  }
  reader->add_segments(rate);
  split_at_gaps(layout, rows, rate, header);
  add_markers(rows, rate, header);
  if (layout.has_ids && !rows.counters.empty()) {
    keep_first_ids(rows, rate, header);
  }
  if (!opening.companions.empty()) {
    add_kaggle_events(opening, grid, rows, header);
  }
  return reader;
}

/// What a name ends with: "events" for "sub-1_events.tsv".
std::string kind_of(const File& file) {
  const std::string_view stem = stem_of(file.path);
  return lower(stem.substr(stem.find_last_of("_.-") + 1));
}

void require_kaggle_data(const UnknownFile& events) {
  const std::string_view stem = without_extension(events.file.path);
  const std::string data = concat(stem.substr(0, stem.size() - kind_of(events.file).size()), "data.csv");
  if (events.others.find(data) == nullptr) {
    throw missing_companion(events.file, file_name(data));
  }
}

bool has_electrode_headings(std::string_view text) {
  const std::string_view line = take_line(text);
  return std::ranges::any_of(separators.substr(0, separators.find(' ')), [&](char separator) {
    const auto is_electrode = [](std::string_view cell) {
      return electrode_name(parse_heading(cell).name).has_value();
    };
    return std::ranges::count_if(CellScanner(line, separator).take_row(), is_electrode) > 1;
  });
}

/// It asks its questions now, so that they can be answered before anything is run.
bool is_table(const UnknownFile& candidate) {
  const File& file = candidate.file;
  const std::string kind = kind_of(file);
  if (!is_one_of(extension_of(file.path), "csv,tsv,txt") ||
      is_one_of(kind, "channels,electrodes,participants,scans,sessions,beh,submission,readme,license,sha256sums")) {
    return false;
  }
  if (file.bytes->size() == 0) {
    throw file_error(file.path, "is empty.");
  }
  const TableStart start(file, candidate.host);
  if (!start.is_text()) {
    throw not_text(file.path);
  }
  const std::optional<TableGrid>& grid = start.grid();
  if (kind == "events" && grid && has_kaggle_ids(*grid)) {
    require_kaggle_data(candidate);
  }
  if (!grid && has_electrode_headings(start.text())) {
    throw file_error(file.path, "has headings, but no rows of numbers under them.");
  }
  return kind != "events" && grid && holds_signals(*grid) && !lay_out(file, *grid, candidate.answers).channels.empty();
}

const bool registered = formats().add(
    {.name = "table", .title = "CSV or TSV", .help = "Plain tables, OpenBCI, Muse, Emotiv and grasp-and-lift."},
    {.recognises = is_table, .companions = find_kaggle_events, .open = open_table, .after_side_files = close_gaps});

}  // namespace
}  // namespace sulcus
