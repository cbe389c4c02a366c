#include <algorithm>

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/edf/edf_header.hpp"
#include "io/numbers.hpp"
#include "io/paths.hpp"
#include "io/side_files/named_table.hpp"
#include "io/side_files/side_files.hpp"

namespace sulcus {
namespace {

constexpr std::string_view onset_names = "onset,time,start,start_time,start time,sample";
constexpr std::string_view label_names =
    "trial_type,trial type,label,event,description,type,condition,marker,stage,name";

/// Times are in seconds unless the heading gives a unit.
double unit_of(const File& file, const Heading& heading, double rate) {
  if (equal_ignoring_case(heading.name, "sample") || is_one_of(heading.unit, "sample,samples")) {
    return 1 / rate;
  }
  if (!heading.unit.empty() && seconds_in(heading.unit) == 0) {
    throw file_error(file.path, concat("gives times in ", in_quotes(heading.unit), ", and not in s, ms or samples."));
  }
  return heading.unit.empty() ? 1 : seconds_in(heading.unit);
}

/// A spreadsheet may write the code 1 as "1.0".
std::string label_of(std::string_view cell) {
  const auto code = parse_integer(cell);
  return code && cell.find_first_of(".,") != std::string_view::npos ? to_text(*code) : cell_text(cell);
}

/// Where no heading is a usual one, the first column that holds no times names the events.
std::optional<std::size_t> code_column(const NamedTable& table) {
  const auto usual = table.column("value,code,trigger");
  if (usual || table.column(label_names)) {
    return usual;
  }
  const auto other = std::ranges::find_if(table.headings(), [](const Heading& heading) {
    return !heading.name.empty() && !is_one_of(heading.name, onset_names) &&
           !is_one_of(heading.name, "duration,end,stop,offset,response_time");
  });
  return other == table.headings().end() ? std::nullopt : std::optional<std::size_t>(other - table.headings().begin());
}

std::vector<Event> events_in_table(const File& file, const Host& host, Header& header) {
  const NamedTable table(file, onset_names, host);
  const double rate = header.channels.empty() ? 1 : header.channels.front().rate;
  const auto onset = table.column(onset_names);
  const auto duration = table.column("duration");
  const auto label = table.column(label_names);
  const auto code = code_column(table);
  const double onset_unit = unit_of(file, table.headings()[*onset], rate);
  const bool own_unit = duration && !table.headings()[*duration].unit.empty();
  const double duration_unit = own_unit ? unit_of(file, table.headings()[*duration], rate) : onset_unit;
  std::vector<Event> events;
  for (const Cells& row : table.rows()) {
    if (const auto time = table.number_at(row, onset)) {
      const std::string_view name = value_at(row, label).empty() ? value_at(row, code) : value_at(row, label);
      events.push_back({.onset = *time * onset_unit,
                        .duration = std::max(table.number_at(row, duration).value_or(0), 0.0) * duration_unit,
                        .label = name.empty() ? "event" : label_of(name)});
    }
  }
  if (const std::size_t left_out = table.rows().size() - events.size(); left_out > 0) {
    header.warnings.push_back(
        concat("Left out ", counted(left_out, "row"), " of ", file_name(file.path), " without an onset."));
  }
  return events;
}

/// Times in milliseconds or samples, or another recording's events, would mostly lie past the end.
void check_fit(const File& file, const std::vector<Event>& events, Header& header) {
  if (header.segments.empty()) {
    return;
  }
  const double end = header.segments.back().start + header.segments.back().duration;
  const auto late = std::ranges::count_if(events, [&](const Event& event) { return event.onset > end; });
  const std::string cause = concat("has ", late, " of its ", counted(events.size(), "event"), " after the end of ",
                                   file_name(header.name), ", at ", end, " s.");
  if (2 * late > std::ssize(events)) {
    throw file_error(file.path, cause + " If its times are not in seconds, head them \"onset (ms)\" or \"sample\".",
                     ErrorCode::mismatch);
  }
  if (late > 0) {
    header.warnings.push_back(concat(file_name(file.path), " ", cause));
  }
}

}  // namespace

void replace_events(const File& file, const Opening& opening, Header& header) {
  if (starts_like_edf(read_start(file, edf_block))) {
    header.events =
        formats()["edf"]
            .open({.file = file, .answers = opening.answers, .host = opening.host, .context = opening.context})
            ->header()
            .events;
    return;
  }
  std::vector<Event> events = events_in_table(file, opening.host, header);
  check_fit(file, events, header);
  if (!events.empty()) {
    header.events = std::move(events);
  }
}

}  // namespace sulcus
