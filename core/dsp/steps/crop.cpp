#include "dsp/epoch_cutting.hpp"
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
  auto [segments, columns] = crop_to(recording.header, recording.rate, window, settings.key("window"));
  Recording result = without_samples(recording);
  result.header.segments = std::move(segments);
  std::erase_if(result.header.events, [&](const Event& event) {
    return event.onset > window.to || event.onset + event.duration < window.from;
  });
  result.samples = recording.samples.middleCols(columns.first, columns.count);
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
