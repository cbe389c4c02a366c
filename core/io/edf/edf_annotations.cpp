#include "io/edf/edf_annotations.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

constexpr char text_end = '\x14';
constexpr char duration_start = '\x15';

}  // namespace

EdfTimeline::EdfTimeline(const File& file, const EdfHeader& edf, Header& header)
    : file_(&file), edf_(&edf), header_(&header) {
  for (const EdfSignal& signal : edf.signals) {
    if (signal.samples_per_record == 0) {
      continue;
    }
    if (signal.holds_annotations()) {
      signals_.push_back(signal);
    } else {
      tolerance_ = std::min(tolerance_, 0.5 * edf.record_duration / signal.samples_per_record);
    }
  }
}

void EdfTimeline::read_until(std::ptrdiff_t end) {
  if (signals_.empty()) {
    return;
  }
  const auto length = [&](const EdfSignal& signal) { return signal.samples_per_record * size_of(edf_->sample_type); };
  const std::size_t from = signals_.front().offset;
  const Pieces pieces{.offset = edf_->header_bytes + (std::uint64_t{edf_->record_bytes} * records_read_) + from,
                      .length = signals_.back().offset + length(signals_.back()) - from,
                      .stride = edf_->record_bytes,
                      .count = end - records_read_};
  read_pieces(*file_, pieces, [&](const PieceBatch& batch) {
    for (std::ptrdiff_t record = 0; record < batch.count; ++record) {
      const char* const piece = reinterpret_cast<const char*>(batch.piece(record));
      for (const EdfSignal& signal : signals_) {
        const auto start = take_lists({piece + (signal.offset - from), length(signal)});
        if (&signal == signals_.data()) {
          take_record(start);
        }
      }
    }
  });
  records_read_ = end;
}

void EdfTimeline::finish() {
  if (header_->segments.empty()) {
    header_->segments.emplace_back();
  }
  header_->segments.back().duration = (records_in_segment_ + (edf_->records - records_read_)) * edf_->record_duration;
  for (Event& event : header_->events) {
    event.onset -= first_start_;
  }
  if (unreadable_ > 0) {
    header_->warnings.push_back(concat("Left out ", counted(unreadable_, "annotation"), " without a readable onset."));
  }
  if (overlaps_) {
    header_->warnings.emplace_back("Some records start before the one before them ends, so later events may be early.");
  }
}

std::optional<double> EdfTimeline::take_lists(std::string_view lists) {
  std::optional<double> start;
  for (bool first = true; lists.find_first_not_of('\0') != std::string_view::npos; first = false) {
    lists.remove_prefix(lists.find_first_not_of('\0'));
    std::string_view texts = take_until(lists, '\0');
    std::string_view timing = take_until(texts, text_end);
    const auto onset = parse_number(take_until(timing, duration_start));
    if (!onset) {
      ++unreadable_;
      continue;
    }
    if (first && (texts.empty() || texts.front() == text_end)) {
      start = onset;
    }
    add_events(*onset, std::max(parse_number(timing).value_or(0), 0.0), texts);
  }
  return start;
}

void EdfTimeline::take_record(std::optional<double> stamp) {
  const double start = stamp.value_or(next_start_);
  std::vector<Segment>& segments = header_->segments;
  if (segments.empty()) {
    first_start_ = start;
    segments.emplace_back();
  } else if (edf_->discontinuous && std::abs(start - next_start_) > tolerance_) {
    check_limit(file_->path, segments.size() + 1, limits::segments);
    const double end = segments.back().start + segments.back().duration;
    overlaps_ = overlaps_ || start < next_start_;
    segments.push_back({.start = std::max(start - first_start_, end)});
    records_in_segment_ = 0;
  }
  segments.back().duration = ++records_in_segment_ * edf_->record_duration;
  next_start_ = start + edf_->record_duration;
}

void EdfTimeline::add_events(double onset, double duration, std::string_view texts) {
  while (!texts.empty()) {
    if (const std::string_view text = trim(take_until(texts, text_end)); !text.empty()) {
      check_limit(file_->path, header_->events.size() + 1, limits::events);
      header_->events.push_back({.onset = onset, .duration = duration, .label = std::string(text)});
    }
  }
}

}  // namespace sulcus
