#include "io/file_reader.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "io/blocks.hpp"
#include "io/labels.hpp"
#include "io/limits.hpp"

namespace sulcus {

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
  if (std::isnan(rate) || rate < 1e-6 || rate > 1e9) {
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
