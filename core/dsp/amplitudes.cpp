#include <algorithm>

#include "base/text.hpp"
#include "dsp/extractor.hpp"
#include "dsp/selection.hpp"
#include "kernels/sums.hpp"

namespace sulcus {
namespace {

Features amplitudes(const Recording& recording, const Settings& settings, const Context& context) {
  const Epochs& epochs = epochs_of(recording, settings.key());
  const Stretch window =
      settings.has("window") ? samples_in_window(recording, settings, "window") : Stretch{0, epochs.length};
  const Index bins = settings.integer("bins");
  if (bins > window.count) {
    throw settings.error("bins", concat("The window has only ", counted(window.count, "sample"), "."));
  }
  const Index channels = recording.samples.rows();
  Features features{Matrix(std::ssize(epochs.items), channels * bins),
                    {.channels = channel_names(recording.header), .unit = "µV"}};
  std::vector<Index> edges{window.first};
  for (Index bin = 1; bin <= bins; ++bin) {
    edges.push_back(window.first + static_cast<Index>(1LL * bin * window.count / bins));
    features.columns.parts.push_back(concat("bin ", bin));
  }
  context.parallel_for(channels, [&](Index channel) {
    for (Index epoch = 0; epoch < features.values.rows(); ++epoch) {
      const auto samples = row_span(recording.samples, channel).subspan(epoch * epochs.length, epochs.length);
      for (Index bin = 0; bin < bins; ++bin) {
        features.values(epoch, (channel * bins) + bin) =
            mean_of(samples.subspan(edges[bin], edges[bin + 1] - edges[bin])) +
            recording.header.channels[channel].offset;
      }
    }
  });
  return features;
}

const bool registered = extractors().add(
    {.name = "amplitudes",
     .title = "Amplitudes",
     .help = "Each channel's mean voltage in consecutive bins of time: the shape of slow and evoked potentials.",
     .method = "The features were each channel's mean voltage in {bins} equal bins[ over {window} s].",
     .parameters = {{.name = "bins",
                     .type = ValueType::integer,
                     .initial = "20",
                     .min = 1,
                     .max = 10000,
                     .help = "How many values each channel gives."},
                    {.name = "window",
                     .type = ValueType::interval,
                     .initial = "null",
                     .unit = "s",
                     .help = "The part of the epoch to use, if not all of it."}}},
    {.extract = amplitudes, .any_rate = true});

}  // namespace
}  // namespace sulcus
