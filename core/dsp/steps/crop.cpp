#include <algorithm>

#include "base/text.hpp"
#include "dsp/selection.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

Recording crop_epochs(const Recording& recording, const Settings& settings) {
  const Stretch window = samples_in_window(recording, settings, "window");
  Epochs epochs = *recording.epochs;
  std::vector<Stretch> pieces;
  for (Epoch& epoch : epochs.items) {
    pieces.push_back({(std::ssize(pieces) * epochs.length) + window.first, window.count});
    epoch.start += window.first / recording.rate;
  }
  epochs.first_time += window.first / recording.rate;
  epochs.length = window.count;
  return cut_epochs(recording, std::move(epochs), pieces, settings.key("window"));
}

/// The clock stays as it was, so that events and marks keep their times.
Recording crop_continuous(const Recording& recording, const Settings& settings) {
  const Interval window = settings.interval("window");
  const std::vector<Stretch> parts = stretches(recording);
  Recording result = without_samples(recording);
  result.header.segments.clear();
  std::vector<Stretch> kept;
  Index total = 0;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    Segment segment = recording.header.segments[index];
    const Index first = std::max<Index>(to_samples(window.from - segment.start, recording.rate), 0);
    const Index count = std::min(to_samples(window.to - segment.start, recording.rate) + 1, parts[index].count) - first;
    if (count > 0) {
      segment.start += first / recording.rate;
      segment.lead_in = std::max(segment.lead_in - (first / recording.rate), 0.0);
      segment.duration = count / recording.rate;
      result.header.segments.push_back(segment);
      kept.push_back({parts[index].first + first, count});
      total += count;
    }
  }
  if (kept.empty()) {
    throw file_error(recording.header.name, concat("has no samples from ", window.from, " to ", window.to, " s."),
                     ErrorCode::mismatch, settings.key("window"));
  }
  std::erase_if(result.header.events, [&](const Event& event) {
    return event.onset > window.to || event.onset + event.duration < window.from;
  });
  result.samples.resize(recording.samples.rows(), total);
  Index column = 0;
  for (const Stretch& part : kept) {
    result.samples.middleCols(column, part.count) = recording.samples.middleCols(part.first, part.count);
    column += part.count;
  }
  return result;
}

Recording crop(const Recording& recording, const Settings& settings, const Context& /*context*/) {
  return recording.epochs ? crop_epochs(recording, settings) : crop_continuous(recording, settings);
}

const bool registered =
    steps().add({.name = "crop",
                 .title = "Crop",
                 .help = "Keeps a stretch of time: of the recording, or after epochs have been cut, of each epoch.",
                 .method = "The signals were cropped to {window} s.",
                 .parameters = {{.name = "window",
                                 .type = ValueType::interval,
                                 .initial = "[0, 60]",
                                 .unit = "s",
                                 .help = "The time to keep, both ends included."}}},
                crop);

}  // namespace
}  // namespace sulcus
