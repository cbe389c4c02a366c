#include "io/edf/edf_annotations.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

constexpr char text_end = '\x14';
constexpr char duration_start = '\x15';

class Timeline {
 public:
  Timeline(const File& file, const EdfHeader& edf, Header& header) : file_(&file), edf_(&edf), header_(&header) {
    for (const Channel& channel : header.channels) {
      tolerance_ = std::min(tolerance_, 0.5 / channel.rate);
    }
  }

  /// Returns the record's start, if its first list gives one.
  std::optional<double> take_lists(std::string_view lists) {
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

  void take_record(std::optional<double> stamp) {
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

  void finish() {
    for (Event& event : header_->events) {
      event.onset -= first_start_;
    }
    if (unreadable_ > 0) {
      header_->warnings.push_back(
          concat("Left out ", counted(unreadable_, "annotation"), " without a readable onset."));
    }
    if (overlaps_) {
      header_->warnings.emplace_back(
          "Some records start before the one before them ends, so later events may be early.");
    }
  }

 private:
  void add_events(double onset, double duration, std::string_view texts) {
    while (!texts.empty()) {
      if (const std::string_view text = trim(take_until(texts, text_end)); !text.empty()) {
        check_limit(file_->path, header_->events.size() + 1, limits::events);
        header_->events.push_back({.onset = onset, .duration = duration, .label = std::string(text)});
      }
    }
  }

  const File* file_;
  const EdfHeader* edf_;
  Header* header_;
  double tolerance_ = 0.5;
  double first_start_ = 0;
  double next_start_ = 0;
  double records_in_segment_ = 0;
  std::size_t unreadable_ = 0;
  bool overlaps_ = false;
};

}  // namespace

void read_edf_timeline(const File& file, const EdfHeader& edf, Header& header) {
  std::vector<EdfSignal> signals;
  std::ranges::copy_if(edf.signals, std::back_inserter(signals), [](const EdfSignal& signal) {
    return signal.holds_annotations() && signal.samples_per_record > 0;
  });
  if (signals.empty()) {
    header.segments = {{.duration = edf.records * edf.record_duration}};
    return;
  }
  const auto length = [&](const EdfSignal& signal) { return signal.samples_per_record * size_of(edf.sample_type); };
  const std::size_t from = signals.front().offset;
  const Pieces pieces{.offset = edf.header_bytes + from,
                      .length = signals.back().offset + length(signals.back()) - from,
                      .stride = edf.record_bytes,
                      .count = edf.records};
  Timeline timeline(file, edf, header);
  read_pieces(file, pieces, [&](const PieceBatch& batch) {
    for (std::ptrdiff_t record = 0; record < batch.count; ++record) {
      const char* const piece = reinterpret_cast<const char*>(batch.piece(record));
      for (const EdfSignal& signal : signals) {
        const auto start = timeline.take_lists({piece + (signal.offset - from), length(signal)});
        if (&signal == signals.data()) {
          timeline.take_record(start);
        }
      }
    }
  });
  timeline.finish();
}

}  // namespace sulcus
