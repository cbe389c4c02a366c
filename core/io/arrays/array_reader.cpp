#include "io/arrays/array_reader.hpp"

#include <algorithm>

#include "io/bytes.hpp"
#include "io/limits.hpp"

namespace sulcus {

ArrayReader::ArrayReader(StoredArray array, ArrayAxes axes) : array_(std::move(array)) {
  const std::string& path = array_.file.path;
  if (array_.count() == 0) {
    throw file_error(path, "holds no samples.");
  }
  const std::uint64_t channels = array_.shape[axes.channel];
  const std::uint64_t trials = axes.trial ? array_.shape[*axes.trial] : 1;
  check_limit(path, channels, limits::channels);
  check_limit(path, trials, limits::segments);
  check_limit(path, array_.count() / channels, limits::samples);
  const std::size_t width = size_of(array_.type);
  require_range(array_.file, array_.offset, static_cast<std::uint64_t>(array_.count()) * width);
  trials_ = static_cast<Index>(trials);
  length_ = static_cast<Index>(array_.shape[axes.sample]);
  channel_stride_ = array_.stride(axes.channel) * width;
  sample_stride_ = array_.stride(axes.sample) * width;
  trial_stride_ = axes.trial ? array_.stride(*axes.trial) * width : 0;
}

void ArrayReader::add_channel(Channel channel, SampleScale calibration) {
  draft().channels.push_back(std::move(channel));
  calibrations_.push_back(calibration);
}

void ArrayReader::add_segments(double rate) {
  for (Index trial = 0; trial < trials_; ++trial) {
    draft().segments.push_back({.start = (trial * length_) / rate, .duration = length_ / rate});
  }
}

std::size_t ArrayReader::bytes_held() const { return array_.in_memory ? array_.file.bytes->size() : 0; }

Signals ArrayReader::read(std::span<const Index> channels, Index first, Index count, const Context& context) const {
  check_request(channels, first, count);
  Signals signals(std::ssize(channels), count);
  if (signals.size() == 0) {
    return signals;
  }
  std::vector<SampleDecoder> decoders;
  decoders.reserve(channels.size());
  for (const Index channel : channels) {
    const auto [gain, shift] = calibrations_[channel];
    decoders.emplace_back(array_.type, SampleScale{gain, shift - header().channels[channel].offset});
  }
  const Request request{
      .channels = channels, .decoders = decoders, .first = first, .signals = signals, .context = context};
  const Index first_trial = first / length_;
  const Index last_trial = (first + count - 1) / length_;
  if (trials_ > 1 && trial_stride_ < sample_stride_) {
    read_frames(request, first_trial, last_trial);
    return signals;
  }
  for (Index trial = first_trial; trial <= last_trial; ++trial) {
    if (channel_stride_ >= sample_stride_) {
      read_rows(request, trial);
    } else {
      read_frames(request, trial, trial);
    }
  }
  return signals;
}

std::pair<Index, Index> ArrayReader::range_within(const Request& request, Index first_trial, Index last_trial) const {
  const Index first = request.first - (last_trial * length_);
  const Index end = request.first + request.signals.cols() - (first_trial * length_);
  return {std::max<Index>(first, 0), std::min(end, length_)};
}

/// Each channel's samples lie together, so neighbouring channels are read as equally spaced pieces.
void ArrayReader::read_rows(const Request& request, Index trial) const {
  const std::pair range = range_within(request, trial, trial);
  const std::span channels = request.channels;
  for (Index row = 0, end = 1; row < std::ssize(channels); row = end++) {
    while (end < std::ssize(channels) && channels[end] == channels[end - 1] + 1) {
      ++end;
    }
    const Pieces pieces{.offset = array_.offset + (trial * trial_stride_) + (channels[row] * channel_stride_) +
                                  (range.first * sample_stride_),
                        .length = static_cast<std::size_t>((range.second - range.first) * sample_stride_),
                        .stride = channel_stride_,
                        .count = end - row};
    read_pieces(array_.file, pieces, [&](const PieceBatch& batch) {
      request.context.parallel_for(batch.count, [&](Index piece) {
        decode(request, row + batch.first + piece, trial, range.first, range.second, batch.piece(piece));
      });
    });
  }
}

/// Each sample of all channels lies together, and that of all trials too if several are asked for.
void ArrayReader::read_frames(const Request& request, Index first_trial, Index last_trial) const {
  constexpr std::uint64_t cache_bytes = 24000;
  const auto frames_in_cache = static_cast<Index>(std::max<std::uint64_t>(cache_bytes / sample_stride_, 32));
  const std::pair range = range_within(request, first_trial, last_trial);
  const bool holds_trials = trial_stride_ < sample_stride_;
  const Pieces pieces{
      .offset = array_.offset + (holds_trials ? 0 : first_trial * trial_stride_) + (range.first * sample_stride_),
      .length = static_cast<std::size_t>(sample_stride_),
      .stride = sample_stride_,
      .count = range.second - range.first};
  read_pieces(array_.file, pieces, [&](const PieceBatch& batch) {
    request.context.parallel_for((batch.count + frames_in_cache - 1) / frames_in_cache, [&](Index tile) {
      const Index frame = tile * frames_in_cache;
      const Index from = range.first + batch.first + frame;
      const Index to = from + std::min(frames_in_cache, batch.count - frame);
      for (Index row = 0; row < std::ssize(request.channels); ++row) {
        const std::byte* const stored = batch.piece(frame) + (request.channels[row] * channel_stride_);
        for (Index trial = first_trial; trial <= last_trial; ++trial) {
          decode(request, row, trial, from, to, stored + (holds_trials ? trial * trial_stride_ : 0));
        }
      }
    });
  });
}

void ArrayReader::decode(const Request& request, Index row, Index trial, Index from, Index to,
                         const std::byte* stored) const {
  const Index column = (trial * length_) + from - request.first;
  const Index skipped = std::max<Index>(-column, 0);
  const Index count = std::min(to - from, request.signals.cols() - column) - skipped;
  if (count > 0) {
    request.decoders[row](stored + (skipped * sample_stride_), sample_stride_,
                          row_span(request.signals, row).subspan(column + skipped, count));
  }
}

}  // namespace sulcus
