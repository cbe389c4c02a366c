#include "io/file_reader.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "data/recording.hpp"
#include "io/blocks.hpp"
#include "io/labels.hpp"
#include "io/limits.hpp"

namespace sulcus {
namespace {

/// Finds the events of one stim channel as its samples pass by.
class TriggerScan {
 public:
  TriggerScan(Header& header, double rate, bool from_start)
      : header_(&header), rate_(rate), from_start_(from_start), stretches_(stretches(header.segments, rate)) {}

  void take(Index first, std::span<const float> codes) {
    for (Index index = 0; index < std::ssize(codes); ++index) {
      const float code = std::isfinite(codes[index]) ? codes[index] : 0;
      if (code != previous_ && code != 0 && (from_start_ || first + index > 0)) {
        add(first + index, code);
      }
      previous_ = code;
    }
  }

 private:
  void add(Index sample, float code) {
    while (segment_ + 1 < stretches_.size() && sample >= stretches_[segment_ + 1].first) {
      ++segment_;
    }
    check_limit(header_->name, header_->events.size() + 1, limits::events);
    header_->events.push_back(
        {.onset = header_->segments[segment_].start + ((sample - stretches_[segment_].first) / rate_),
         .label = std::abs(code) < 1e5F ? to_text(code) : fixed(code, 0)});
  }

  Header* header_;
  double rate_;
  bool from_start_;
  std::vector<Stretch> stretches_;
  std::size_t segment_ = 0;
  float previous_ = 0;
};

}  // namespace

void FileReader::check_request(std::span<const Index> channels, Index first, Index count) const {
  for (const Index channel : channels) {
    if (channel < 0 || channel >= std::ssize(header_.channels) || first < 0 || count < 0 ||
        count > samples(channel) - first) {
      throw file_error(header_.name, "has no such channel or samples.", ErrorCode::mismatch);
    }
    const Channel& leader = header_.channels[channels.front()];
    if (const Channel& other = header_.channels[channel]; other.rate != leader.rate) {
      throw file_error(header_.name,
                       concat("has ", leader.name, " at ", leader.rate, " Hz and ", other.name, " at ", other.rate,
                              " Hz. Choose channels of one rate."),
                       ErrorCode::mismatch);
    }
  }
}

double checked_rate(std::string_view path, double rate) {
  if (!(rate >= 1e-6 && rate <= 1e9)) {
    throw file_error(path, "is damaged: it gives no usable sampling rate.");
  }
  return rate;
}

double offset_for(double level) { return std::isfinite(level) && std::abs(level) > 2000 ? std::round(level) : 0; }

void carry_offsets(FileReader& reader, const Context& context) {
  for (const std::vector<Index>& channels : channels_by_rate(reader.header())) {
    const Signals levels = reader.read(channels, 0, 1, context);
    for (Index row = 0; row < levels.rows(); ++row) {
      Channel& channel = reader.draft().channels[channels[row]];
      if (channel.unit == microvolts && channel.type != ChannelType::stim) {
        channel.offset = offset_for(levels(row, 0));
      }
    }
  }
}

void add_triggers(FileReader& reader, bool from_start, const Context& context) {
  Header& header = reader.draft();
  for (Index channel = 0; channel < std::ssize(header.channels); ++channel) {
    if (header.channels[channel].type == ChannelType::stim) {
      TriggerScan scan(header, header.channels[channel].rate, from_start);
      for_each_block(reader, {&channel, 1}, context,
                     [&](Index first, const Signals& block) { scan.take(first, row_span(block, 0)); });
    }
  }
}

void split_segments(Header& header, std::vector<double> times) {
  if (header.channels.empty()) {
    return;
  }
  check_limit(header.name, header.segments.size() + times.size(), limits::segments);
  const double rate = header.channels.front().rate;
  std::ranges::sort(times);
  std::vector<Segment> segments;
  auto time = times.begin();
  for (const Segment& whole : header.segments) {
    const double length = std::round(whole.duration * rate);
    double from = 0;
    segments.push_back(whole);
    for (; time != times.end() && *time < whole.start + whole.duration; ++time) {
      if (const double cut = std::round((*time - whole.start) * rate); cut > from && cut < length) {
        segments.back().duration = (cut - from) / rate;
        segments.push_back({.start = whole.start + (cut / rate), .duration = (length - cut) / rate});
        from = cut;
      }
    }
  }
  header.segments = std::move(segments);
}

}  // namespace sulcus
