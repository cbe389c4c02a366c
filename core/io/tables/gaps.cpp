#include "io/tables/gaps.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "data/recording.hpp"
#include "io/file_reader.hpp"
#include "io/limits.hpp"
#include "io/tables/clock.hpp"

namespace sulcus {
namespace {

/// How many samples are missing before each row that follows a gap.
using Losses = std::map<Index, double>;

Losses losses_in(const TableLayout& layout, const TableRows& rows, double rate, std::string_view path) {
  std::vector<Gap> gaps = gaps_in_counter(rows.counters, !layout.has_ids);
  if (layout.time_unit > 0) {
    // A counter tells lost packets better, but not a pause; and where it leaps while the clock runs on, it has
    // restarted.
    constexpr double longest_burst = 0.25;
    std::erase_if(gaps, [&](const Gap& gap) {
      return gap.lost / rate > longest_burst &&
             std::abs(rows.times[gap.row] - rows.times[gap.row - 1]) < gap.lost / rate / 2;
    });
    std::ranges::copy(gaps_in_times(rows.times, rate, rows.counters.empty() ? 0 : 1), std::back_inserter(gaps));
  }
  check_limit(path, gaps.size(), limits::segments);
  Losses losses;
  for (const Gap& gap : gaps) {
    losses[gap.row] = std::max(losses[gap.row], gap.lost);
  }
  return losses;
}

void count_as_time(const Losses& losses, double rate, Header& header) {
  double lost = 0;
  for (Segment& segment : header.segments) {
    const Index row = std::lround(segment.start * rate);
    if (const auto loss = losses.find(row); loss != losses.end() && row > 0) {
      lost += std::min<double>(loss->second, limits::samples.most);
    }
    segment.start = (row + lost) / rate;
  }
}

}  // namespace

void split_at_gaps(const TableLayout& layout, const TableRows& rows, double rate, Header& header) {
  Losses losses = losses_in(layout, rows, rate, header.name);
  Losses unexplained = losses;
  std::vector<double> times;
  for (Index row = 1; row < std::ssize(rows.segments); ++row) {
    if (std::islessgreater(rows.segments[row], rows.segments[row - 1])) {
      times.push_back(row / rate);
      unexplained.erase(row);
    }
  }
  for (auto hole = rows.holes.begin(); hole != rows.holes.end();) {
    const auto next = std::upper_bound(hole, rows.holes.end(), *hole);
    times.push_back(*hole / rate);
    unexplained.erase(*hole);
    // A row that the clock or the counter doesn't miss, such as another sensor's, took no time.
    if (layout.time_unit == 0 && rows.counters.empty()) {
      losses[*hole] = next - hole;
    }
    hole = next;
  }
  double lost = 0;
  for (const auto& [row, samples] : unexplained) {
    times.push_back(row / rate);
    lost += samples;
  }
  if (!unexplained.empty() && !layout.has_ids) {
    header.warnings.push_back(concat("About ", fixed(lost, 0), " samples were lost, in ",
                                     counted(unexplained.size(), "gap"), ". Each gap starts a new segment."));
  }
  if (!rows.holes.empty()) {
    header.warnings.push_back(concat("Left out ", counted(rows.holes.size(), "row"), " with missing EEG values."));
  }
  split_segments(header, std::move(times));
  if (!layout.has_ids) {
    count_as_time(losses, rate, header);
  }
}

void close_gaps(Header& header) {
  const std::vector<Segment> apart = header.segments;
  const double rate = header.channels.front().rate;
  const std::vector<Stretch> pieces = stretches(apart, rate);
  for (std::size_t index = 0; index < apart.size(); ++index) {
    header.segments[index].start = pieces[index].first / rate;
  }
  const auto lost_before = [&](double time) {
    const auto next = std::ranges::upper_bound(apart, time, {}, &Segment::start) - apart.begin();
    const double lost = next == 0 ? 0 : apart[next - 1].start - header.segments[next - 1].start;
    return next == 0 || next == std::ssize(apart) ? lost : std::max(lost, time - header.segments[next].start);
  };
  for (Event& event : header.events) {
    const double lost = lost_before(event.onset);
    event.duration -= lost_before(event.onset + event.duration) - lost;
    event.onset -= lost;
  }
}

}  // namespace sulcus
