#include "io/edf/edf_plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "data/recording.hpp"
#include "io/edf/edf_header.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"

namespace sulcus {
namespace {

constexpr double shortest_record = 0.02;
constexpr double longest_record = 60;
/// What MNE calls samples that only fill a record.
constexpr std::string_view padding_label = "BAD_ACQ_SKIP";

/// As the header's eight characters can give it.
double writable(double duration) {
  const double scale = std::pow(10.0, 6 - std::max(std::floor(std::log10(duration)), 0.0));
  return std::round(duration * scale) / scale;
}

/// Best are exact rates, then no padding, then a second.
double choose_record_duration(const Header& header) {
  std::set<double> rates;
  for (const Channel& channel : header.channels) {
    rates.insert(channel.rate);
  }
  const double slowest = *rates.begin();
  Index common_length = 0;
  for (const Stretch& stretch : stretches(header.segments, slowest)) {
    common_length = std::gcd(common_length, stretch.count);
  }
  const auto most = static_cast<Index>(std::clamp(longest_record * slowest, 1.0, 1e6));
  std::tuple<double, bool, double, double> best{HUGE_VAL, true, 0, 0};
  for (Index samples = std::max<Index>(std::min<double>(shortest_record * slowest, most), 1); samples <= most;
       ++samples) {
    const double duration = writable(samples / slowest);
    double error = 1e-12;
    for (const double rate : rates) {
      error = std::max(error, std::abs((std::round(rate * duration) / (rate * duration)) - 1));
    }
    best = std::min(best, {error, common_length % samples != 0, std::abs(std::log(duration)), duration});
  }
  if (!(std::get<0>(best) < 1e-6)) {
    throw file_error(header.name, "has rates that don't fit into EDF's records. Resample it first.",
                     ErrorCode::mismatch);
  }
  return std::get<3>(best);
}

void lay_out_segments(const Header& header, EdfPlan& plan) {
  const double rate = header.channels.front().rate;
  const std::vector<Stretch> lengths = stretches(header.segments, rate);
  const Index per_record = plan.samples_per_record.front();
  double end = 0;
  for (std::size_t index = 0; index < lengths.size(); ++index) {
    const double wanted = header.segments[index].start - header.segments.front().start;
    const bool after_gap = wanted > end + (0.5 / rate);
    const Index records = (lengths[index].count + per_record - 1) / per_record;
    plan.segments.push_back({.start = after_gap ? wanted : end, .first_record = plan.records, .records = records});
    plan.discontinuous = plan.discontinuous || after_gap;
    plan.records += records;
    end = plan.segments.back().start + (records * plan.record_duration);
  }
}

std::string stamp(double seconds) { return concat(seconds < 0 ? "" : "+", plain_number(seconds, 9)); }

std::string list_of(const Event& event) {
  std::string label = event.label;
  std::ranges::replace_if(
      label, [](char letter) { return letter == '\0' || letter == '\x14' || letter == '\x15'; }, ' ');
  const std::string duration = event.duration > 0 ? "\x15" + plain_number(event.duration, 9) : "";
  return concat(stamp(event.onset), duration, "\x14", label, "\x14") + '\0';
}

/// The recording's events, which stay on their samples, and marks for joins and padding.
std::vector<Event> events_to_write(const Header& header, const EdfPlan& plan) {
  std::vector<Event> events = header.events;
  for (Event& event : events) {
    const auto after = std::ranges::upper_bound(header.segments, event.onset + 1e-9, {}, &Segment::start);
    if (after != header.segments.begin()) {
      event.onset += plan.segments[after - header.segments.begin() - 1].start - std::prev(after)->start;
    }
  }
  double end = HUGE_VAL;
  for (std::size_t index = 0; index < header.segments.size(); ++index) {
    const PlannedSegment& segment = plan.segments[index];
    if (segment.start == end) {
      events.push_back({.onset = end, .label = std::string(edf_boundary)});
    }
    end = segment.start + (segment.records * plan.record_duration);
    const double padding = end - segment.start - header.segments[index].duration;
    if (padding > 0.5 / header.channels.front().rate) {
      events.push_back({.onset = end - padding, .duration = padding, .label = std::string(padding_label)});
    }
  }
  std::ranges::stable_sort(events, {}, &Event::onset);
  return events;
}

/// Any record may hold any event, so spreading them evenly keeps every record small.
void write_annotations(const Header& header, EdfPlan& plan) {
  for (const PlannedSegment& segment : plan.segments) {
    for (Index record = 0; record < segment.records; ++record) {
      plan.annotations.push_back(stamp(segment.start + (record * plan.record_duration)) + "\x14\x14" + '\0');
    }
  }
  const std::vector<Event> events = events_to_write(header, plan);
  for (std::uint64_t index = 0; index < events.size(); ++index) {
    plan.annotations[index * plan.records / events.size()] += list_of(events[index]);
  }
}

}  // namespace

EdfPlan plan_edf(const Header& header) {
  EdfPlan plan;
  if (header.channels.empty()) {
    plan.segments = {{.records = 1}};
    plan.records = 1;
  } else {
    plan.record_duration = choose_record_duration(header);
    for (const Channel& channel : header.channels) {
      check_limit(header.name, 3 * channel.rate * plan.record_duration, limits::record_bytes);
      plan.samples_per_record.push_back(std::lround(channel.rate * plan.record_duration));
    }
    lay_out_segments(header, plan);
  }
  if (plan.records == 0) {
    throw file_error(header.name, "has no samples to write.", ErrorCode::mismatch);
  }
  write_annotations(header, plan);
  return plan;
}

}  // namespace sulcus
