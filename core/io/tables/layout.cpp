#include "io/tables/layout.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "data/montage.hpp"
#include "io/file_reader.hpp"
#include "io/labels.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/tables/devices.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

constexpr std::string_view time_names =
    "time,times,t,timestamp,timestamps,time stamp,time_stamp,seconds,sec,secs,ms,datetime,date time,elapsed,elapsed "
    "time,zeit";
constexpr std::string_view counter_names =
    "id,index,idx,sample,samples,sample index,sample_index,sample number,counter,unnamed: 0,n,no,nr,#";
constexpr std::string_view marker_names =
    "marker,markers,marker0,marker channel,event,events,trigger,triggers,label,stim,elements,annotation,annotations,"
    "condition,class,markervalueint,sti 014,sti101,stimulus,event id,event_id,event_code,trigger_code";
constexpr std::string_view unused_names =
    "not used,originaltimestamp,event date,subject,subject_id,participant,participant_id,session,run,age";

bool is_electrode(std::string_view name) { return electrode_name(name).has_value(); }

bool names_eeg(const Heading& heading) {
  return is_electrode(heading.name) || type_in_label(heading.name) == ChannelType::eeg;
}

bool is_transposed(const TableGrid& grid) {
  const auto names_a_channel = [](const Cells& row) { return is_electrode(row.front()); };
  return 2 * std::ranges::count_if(grid.rows, names_a_channel) > std::ssize(grid.rows);
}

/// "ch1", "Channel 1", or any name with a voltage for its unit.
bool names_signal(const Heading& heading) {
  const std::string name = lower(heading.name);
  return names_eeg(heading) || microvolts_in(heading.unit) || (name.starts_with("ch") && is_digit(name.back()));
}

std::vector<double> sample_of(const TableGrid& grid, std::size_t column,
                              std::optional<double> (*parse)(std::string_view)) {
  std::vector<double> values;
  for (const Cells& row : grid.rows) {
    if (const auto value = parse(cell_at(row, column))) {
      values.push_back(*value);
    }
  }
  return values;
}

/// A first column without a heading may still count the rows or give their times: it then rises in even steps.
bool rises_evenly(const TableGrid& grid) {
  const std::vector<double> values = sample_of(grid, 0, parse_number);
  if (values.size() < 8 || grid.numeric.size() < 2) {
    return false;
  }
  const double step = (values.back() - values.front()) / (values.size() - 1);
  return step > 0 && std::ranges::adjacent_find(
                         values, [&](double a, double b) { return std::abs(b - a - step) > step / 3; }) == values.end();
}

Role role_of(const TableGrid& grid, std::size_t column, const Heading& heading) {
  const bool numeric = column < grid.numeric.size() && grid.numeric[column];
  if (is_one_of(heading.name, marker_names)) {
    return Role::marker;
  }
  if (is_one_of(heading.name, time_names) || lower(heading.name).starts_with("time:")) {
    return sample_of(grid, column, parse_time).empty() ? Role::ignored : Role::time;
  }
  if (is_one_of(heading.name, counter_names) || (column == 0 && heading.name.empty() && rises_evenly(grid))) {
    return sample_of(grid, column, parse_counter).empty() ? Role::ignored : Role::counter;
  }
  if (is_one_of(heading.name, "event duration")) {
    return Role::duration;
  }
  if (is_one_of(heading.name, "segment,epoch,trial")) {
    // OpenViBE heads its times "Time:250Hz", and its epochs are mere buffers.
    return !grid.headings.empty() && lower(grid.headings.front().name).starts_with("time:") ? Role::ignored
                                                                                            : Role::segment;
  }
  const auto is_filled = [&](const Cells& row) { return !is_missing(cell_at(row, column)); };
  if (names_eeg(heading) && std::ranges::any_of(grid.rows, is_filled)) {
    return Role::channel;
  }
  return numeric && !is_one_of(heading.name, unused_names) ? Role::channel : Role::ignored;
}

/// A bare "time" that steps by 4 could be milliseconds or samples, so only plain cases are taken.
double time_unit_of(const TableGrid& grid, std::size_t column, const Heading& heading) {
  const std::vector<double> times = sample_of(grid, column, parse_time);
  if (const double stated = std::max(seconds_in(heading.unit), seconds_in(heading.name)); stated > 0) {
    return stated;
  }
  if (sample_of(grid, column, parse_number).empty()) {
    return 1;
  }
  // Unix times of 1990 to 2100, in seconds and each thousandth part down to nanoseconds.
  for (const double unit : {1.0, 1e-3, 1e-6, 1e-9}) {
    if (times.front() * unit > 6e8 && times.front() * unit < 4.1e9) {
      return unit;
    }
  }
  constexpr double slowest_step = 0.05;
  return heading.unit.empty() && times.size() > 1 && times.back() - times.front() < slowest_step * (times.size() - 1)
             ? 1
             : 0;
}

Error question(std::string_view path, std::string_view name, std::string_view cause, std::string_view example) {
  const std::string key = concat("data.reading.", name);
  return file_error(path, concat(cause, ". Give it as the setting ", key, ", such as ", example, "."),
                    ErrorCode::needs_answer, key);
}

class Planner {
 public:
  Planner(const File& file, const TableGrid& grid, const FileAnswers& answers)
      : file_(&file),
        grid_(&grid),
        answers_(&answers),
        facts_(facts_of(grid)),
        some_are_eeg_(std::ranges::any_of(facts_.headings, names_eeg)),
        layout_{.separator = grid.separator,
                .decimal_mark = grid.decimal_mark,
                .stated_rate = facts_.rate,
                .has_ids = has_kaggle_ids(grid)} {}

  TableLayout plan() {
    const std::size_t width = facts_.headings.empty() ? grid_->rows.front().size() : facts_.headings.size();
    if (is_transposed(*grid_)) {
      throw file_error(file_->path, "has a row for each channel. Save it with a column for each.");
    }
    check_limit(file_->path, width, limits::columns);
    check_shape(width);
    for (std::size_t column = 0; column < width; ++column) {
      add_column(column, facts_.headings.empty() ? Heading{} : facts_.headings[column]);
    }
    if (layout_.channels.empty()) {
      throw file_error(file_->path, "has no column of samples.");
    }
    if (!layout_.stated_rate && layout_.time_unit == 0 && !answers_->rate) {
      throw ask_for_rate(file_->path);
    }
    if (lacks_unit_) {
      throw question(file_->path, "unit", "doesn't state the unit of its values (nV, uV, mV or V)", "uV");
    }
    return std::move(layout_);
  }

 private:
  void check_shape(std::size_t width) const {
    const auto longer = [&](const Cells& row) { return row.size() > width; };
    if (std::ranges::all_of(grid_->rows, longer)) {
      throw file_error(
          file_->path,
          concat("has ", width, " headings, but ", grid_->rows.front().size(),
                 " values in its first row. If its numbers have decimal commas, save it with semicolons."));
    }
  }

  void add_column(std::size_t index, const Heading& heading) {
    TableColumn column{.role = role_of(*grid_, index, heading), .name = heading.name};
    const bool is_single = column.role == Role::time || column.role == Role::counter || column.role == Role::segment;
    if (is_single && std::ranges::find(layout_.columns, column.role, &TableColumn::role) != layout_.columns.end()) {
      column.role = Role::ignored;
    }
    layout_.simulated = layout_.simulated || (column.role == Role::ignored && is_one_of(heading.name, "simulated"));
    const bool numeric = index < grid_->numeric.size() && grid_->numeric[index];
    if (column.role == Role::time) {
      layout_.time_unit = time_unit_of(*grid_, index, heading);
    } else if (column.role == Role::channel) {
      add_channel(column, index, heading);
    } else if (column.role == Role::marker && numeric && !is_missing(cell_at(grid_->rows.front(), index))) {
      column.channel = layout_.add_channel({.name = heading.name, .type = ChannelType::stim, .unit = ""});
    } else if (column.role == Role::ignored && names_eeg(heading)) {
      layout_.warnings.push_back(
          concat("The column ", in_quotes(heading.name), " starts without numbers, and was left out."));
    }
    layout_.columns.push_back(std::move(column));
  }

  void add_channel(TableColumn& column, std::size_t index, const Heading& heading) {
    column.name = heading.name.empty() ? concat("Channel ", layout_.channels.size() + 1) : heading.name;
    const auto type = type_in_label(column.name);
    const bool is_voltage =
        type ? type != ChannelType::misc && type != ChannelType::stim : !some_are_eeg_ || names_eeg(heading);
    std::string unit = heading.unit;
    if (is_voltage && unit.empty()) {
      unit = facts_.unit.empty() ? answers_->unit : facts_.unit;
      lacks_unit_ = lacks_unit_ || (unit.empty() && type.value_or(ChannelType::eeg) == ChannelType::eeg);
    }
    Channel channel = describe_channel(column.name, unit, 0);
    const double gain = microvolts_in(unit).value_or(1);
    // The ids' tables hold whole numbers, which float32 keeps exactly.
    if (channel.unit == microvolts && !layout_.has_ids) {
      const std::vector<double> first = sample_of(*grid_, index, parse_number);
      channel.offset = first.empty() ? 0 : offset_for(first.front() * gain);
    }
    column.channel = layout_.add_channel(std::move(channel), gain);
  }

  const File* file_;
  const TableGrid* grid_;
  const FileAnswers* answers_;
  TableFacts facts_;
  bool some_are_eeg_;
  TableLayout layout_;
  bool lacks_unit_ = false;
};

}  // namespace

std::size_t TableLayout::add_channel(Channel channel, double gain) {
  scales.push_back({.gain = gain, .shift = -channel.offset});
  channels.push_back(std::move(channel));
  return channels.size() - 1;
}

bool holds_signals(const TableGrid& grid) {
  const auto heads_a_list = [](const Heading& heading) {
    return is_one_of(heading.name,
                     "onset,latency,duration,participant_id,participant,subject,subject_id,name,age,handstart,online_"
                     "id,score,accuracy,auc");
  };
  if (std::ranges::any_of(grid.headings, names_signal)) {
    return true;
  }
  const bool starts_with_text = !parse_time(grid.rows.front().front());
  return (is_transposed(grid) && grid.rows.front().size() > 16) ||
         (grid.rows.size() > 1 && !starts_with_text && std::ranges::none_of(grid.headings, heads_a_list));
}

Error ask_for_rate(std::string_view path) {
  return question(path, "rate", "doesn't state its sampling rate in Hz", "250");
}

TableLayout lay_out(const File& file, const TableGrid& grid, const FileAnswers& answers) {
  return Planner(file, grid, answers).plan();
}

std::optional<double> parse_time(std::string_view cell) {
  const std::size_t colon = cell.find(':');
  if (colon == std::string_view::npos) {
    return parse_number(cell);
  }
  cell.remove_prefix(cell.find_last_of(" T", colon) + 1);
  cell = cell.substr(0, cell.find_first_of("Z+- "));
  double seconds = 0;
  while (!cell.empty()) {
    seconds = (seconds * 60) + parse_number(take_until(cell, ':')).value_or(NAN);
  }
  return std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
}

std::optional<double> parse_counter(std::string_view cell) { return parse_number(cell.substr(cell.rfind('_') + 1)); }

}  // namespace sulcus
