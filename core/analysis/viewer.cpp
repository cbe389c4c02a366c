#include "analysis/viewer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/text.hpp"
#include "dsp/selection.hpp"
#include "dsp/step_reach.hpp"

namespace sulcus {
namespace {

/// Over all channels.
constexpr double samples_per_tile = 1 << 19;
constexpr double most_samples_for_whole = 1 << 22;
constexpr int tiles_per_call = 12;
/// Ranges as long as more tiles are drawn from the tiles' envelopes, which are small enough to keep.
constexpr double most_tiles_in_full = 2;
constexpr double fewest_tile_columns = 8;

}  // namespace

Viewer::Viewer(Dataset& data, Cache& tiles, std::vector<Settings> steps, bool glance)
    : data_(&data),
      tiles_(&tiles),
      steps_(std::move(steps)),
      key_((glance ? "glance " : "") + data.key_of(*data.sources().front(), steps_)),
      reader_(glance ? data.readers().glance(*data.sources().front()) : data.open(*data.sources().front())),
      rows_(rows_to_read(reader_->header(), steps_)) {
  const double rate = reader_->header().channels[rows_.front()].rate;
  const std::optional<double> reach = reach_of(steps_, rate);
  if (!reach || static_cast<double>(reader_->samples(rows_.front())) * rows_.size() <= most_samples_for_whole) {
    whole_ = data.load(*data.sources().front(), steps_);
    description_ = without_samples(*whole_);
    return;
  }
  margin_ = *reach + (2 / rate);
  tile_seconds_ = std::max(std::ceil(samples_per_tile / rows_.size() / rate), std::ceil(2 * margin_));
  description_.header = reader_->header();
  for (const Settings& step : steps_) {
    if (step.type() == "crop") {
      description_.header.segments =
          crop_to(description_.header, rate, step.interval("window"), step.key("window")).segments;
    }
  }
  std::vector<Segment> segments = description_.header.segments;
  description_ = without_samples(*cached_tile(tiles_in({-INFINITY, INFINITY}).front()));
  description_.header.segments = std::move(segments);
}

std::vector<int> Viewer::tiles_in(Interval seconds) const {
  std::vector<int> tiles;
  for (const Segment& segment : description_.header.segments) {
    const double from = std::max(segment.start, seconds.from);
    const double to = std::min(segment.start + segment.duration, seconds.to);
    if (from >= to) {
      continue;
    }
    for (auto tile = static_cast<int>(from / tile_seconds_); tile * tile_seconds_ < to; ++tile) {
      if (tiles.empty() || tiles.back() < tile) {
        tiles.push_back(tile);
      }
    }
  }
  return tiles;
}

Recording Viewer::read_tile(int tile) const {
  Recording recording = describe_rows(reader_->header(), rows_, "steps");
  const auto [from, to] = seconds_of(tile);
  auto [segments, columns] = crop_to(recording.header, recording.rate, {from - margin_, to + margin_}, "steps");
  recording.header.segments = std::move(segments);
  recording.samples = reader_->read(rows_, columns.first, columns.count, data_->context());
  for (const Settings& step : steps_) {
    recording = apply_step(step, recording, data_->context());
  }
  return recording;
}

std::shared_ptr<const Recording> Viewer::cached_tile(int tile) {
  const std::string key = concat(key_, " tile ", tile);
  std::shared_ptr<const Recording> recording = tiles_->find<Recording>(key);
  if (!recording) {
    recording = std::make_shared<const Recording>(read_tile(tile));
    tiles_->store(key, recording, bytes_held(*recording));
  }
  return recording;
}

Viewer::View Viewer::view(Interval seconds, Index columns, int tiles_done) {
  const Index channels = std::ssize(description_.header.channels);
  View view{.envelope = Envelope(seconds, channels, columns)};
  if (whole_) {
    view.envelope.add(*whole_, seconds, data_->context());
    return view;
  }
  const std::vector<int> wanted = tiles_in(seconds);
  view.tiles = static_cast<int>(wanted.size());
  const double columns_per_tile = std::min(columns * tile_seconds_ / (seconds.to - seconds.from), 1.0 * columns);
  const auto detail =
      static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(std::max(2 * columns_per_tile, +fewest_tile_columns))));
  for (int allowance = tiles_per_call; view.tiles_done < view.tiles && allowance > 0; ++view.tiles_done) {
    const int tile = wanted[view.tiles_done];
    if (seconds.to - seconds.from <= most_tiles_in_full * tile_seconds_) {
      view.envelope.add(*cached_tile(tile), seconds_of(tile), data_->context());
      continue;
    }
    const std::string key = concat(key_, " tile ", tile, " in columns ", detail);
    std::shared_ptr<const Envelope> outline = tiles_->find<Envelope>(key);
    if (!outline) {
      Envelope made(seconds_of(tile), channels, detail);
      made.add(read_tile(tile), seconds_of(tile), data_->context());
      outline = std::make_shared<const Envelope>(std::move(made));
      tiles_->store(key, outline, 2 * sizeof(float) * channels * detail);
      allowance -= view.tiles_done >= tiles_done ? 1 : 0;
    }
    view.envelope.add(*outline);
  }
  return view;
}

}  // namespace sulcus
