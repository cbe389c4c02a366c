#include <algorithm>

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/edf/edf_header.hpp"
#include "io/numbers.hpp"
#include "io/paths.hpp"
#include "io/sample_clock.hpp"
#include "io/side_files/named_table.hpp"
#include "io/side_files/side_files.hpp"
#include "io/tables/layout.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

constexpr std::string_view onset_names = "onset,onsettime,time,start,starttime,onsets,seconds,sample,samples";
constexpr std::string_view end_names = "end,endtime,stop,stoptime,offset";
constexpr std::string_view label_names =
    "trialtype,label,event,eventtype,eventname,description,annotation,type,condition,marker,stage,name";

/// MNE's annotations count from the start of 1970 where a recording has no date.
std::optional<double> time_at(const NamedTable& table, const Cells& row, std::size_t column) {
  const std::string_view cell = value_at(row, column);
  const auto time = cell.starts_with("1970-01-01 ") ? parse_time(cell) : std::nullopt;
  return time ? time : table.number_at(row, column);
}

/// "1,500" may be 1500. In seconds it is taken for that only where the times would then be in order, and now are not.
void refuse_thousands(const File& file, const NamedTable& table, std::size_t column, bool in_seconds) {
  std::string_view doubtful;
  std::vector<double> as_decimals;
  std::vector<double> as_thousands;
  for (const Cells& row : table.rows()) {
    const std::string_view cell = value_at(row, column);
    const bool has_mark = cell.find_first_of(".,") != std::string_view::npos;
    if (has_mark && !may_be_thousands(cell)) {
      return;
    }
    if (const auto number = parse_number(cell)) {
      doubtful = has_mark ? cell : doubtful;
      as_decimals.push_back(*number);
      as_thousands.push_back(has_mark ? *number * 1000 : *number);
    }
  }
  if (!doubtful.empty() &&
      (!in_seconds || (std::ranges::is_sorted(as_thousands) && !std::ranges::is_sorted(as_decimals)))) {
    throw file_error(file.path,
                     concat("has ", in_quotes(doubtful), " under ", in_quotes(table.headings()[column].name),
                            ", which may be thousands or a decimal. Save it without separators of thousands."));
  }
}

/// A column of times or durations, or none.
class TimeColumn {
 public:
  /// Without a unit in its heading, it has that of `like`, or else seconds.
  TimeColumn(const File& file, const NamedTable& table, std::string_view names, const TimeColumn* like)
      : table_(&table), column_(table.column(names)) {
    if (!column_) {
      return;
    }
    const Heading& heading = table.headings()[*column_];
    if (is_headed(heading, "sample,samples") || is_one_of(heading.unit, "sample,samples")) {
      seconds_ = 0;
    } else if (heading.unit.empty()) {
      seconds_ = like == nullptr ? 1 : like->seconds_;
    } else if (seconds_ = seconds_in(heading.unit); seconds_ == 0) {
      throw file_error(file.path, concat("gives times in ", in_quotes(heading.unit), ", and not in s, ms or samples."));
    }
    if (like == nullptr || seconds_ != 1) {
      refuse_thousands(file, table, *column_, seconds_ == 1);
    }
  }

  [[nodiscard]] std::optional<double> seconds_at(const Cells& row, const SampleClock& clock) const {
    const auto number = column_ ? time_at(*table_, row, *column_) : std::nullopt;
    if (!number) {
      return std::nullopt;
    }
    return seconds_ == 0 ? clock.time_of(*number) : *number * seconds_;
  }

 private:
  const NamedTable* table_;
  std::optional<std::size_t> column_;
  /// In a unit. 0 stands for samples.
  double seconds_ = 1;
};

/// A spreadsheet may write the code 1 as "1.0".
std::string label_of(const File& file, std::string_view cell) {
  if (cell.find(stray_letter) != std::string_view::npos) {
    throw file_error(file.path,
                     concat("is not UTF-8 text, so ", in_quotes(cell), " has lost a letter. Save it as CSV UTF-8."));
  }
  const auto code = parse_integer(cell);
  return code && cell.find_first_of(".,") != std::string_view::npos ? to_text(*code) : cell_text(cell);
}

/// Where no heading is a usual one, the first column that neither times nor counts the events names them.
std::optional<std::size_t> code_column(const NamedTable& table) {
  const auto usual = table.column("value,code,eventcode,eventid,trigger");
  if (usual || table.column(label_names)) {
    return usual;
  }
  const auto other = std::ranges::find_if(table.headings(), [](const Heading& heading) {
    return !heading.name.empty() && !is_headed(heading, onset_names) && !is_headed(heading, end_names) &&
           !is_headed(heading, "duration,responsetime,id,index,number,no,nr,n,#,trial,subject,participant,session,run");
  });
  return other == table.headings().end() ? table.column("id")
                                         : std::optional<std::size_t>(other - table.headings().begin());
}

std::vector<Event> events_in_table(const File& file, const Host& host, Header& header) {
  const NamedTable table(file, onset_names, host);
  const double rate = header.channels.empty() ? 1 : header.channels.front().rate;
  const std::vector<Segment> gapless;
  const SampleClock clock(header.segments, rate);
  const SampleClock stopwatch(gapless, rate);
  const TimeColumn onsets(file, table, onset_names, nullptr);
  const TimeColumn durations(file, table, "duration", &onsets);
  const TimeColumn ends(file, table, table.column("duration") ? "" : end_names, &onsets);
  const auto label = table.column(label_names);
  const auto code = code_column(table);
  std::vector<Event> events;
  for (const Cells& row : table.rows()) {
    if (const auto onset = onsets.seconds_at(row, clock)) {
      const std::string_view name = value_at(row, label).empty() ? value_at(row, code) : value_at(row, label);
      const double until_end = ends.seconds_at(row, clock).value_or(*onset) - *onset;
      events.push_back({.onset = *onset,
                        .duration = std::max(durations.seconds_at(row, stopwatch).value_or(until_end), 0.0),
                        .label = name.empty() ? "event" : label_of(file, name)});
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
    const auto reader = formats()["edf"].open(
        {.file = file, .answers = opening.answers, .host = opening.host, .context = opening.context});
    reader->read_on(whole_file, opening.context);
    reader->settle();
    header.events = reader->header().events;
    return;
  }
  std::vector<Event> events = events_in_table(file, opening.host, header);
  check_fit(file, events, header);
  if (!events.empty()) {
    header.events = std::move(events);
  }
}

}  // namespace sulcus
