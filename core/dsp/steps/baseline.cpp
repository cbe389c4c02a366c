#include "dsp/selection.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

Recording subtract_baseline(const Recording& recording, const Settings& settings, const Context& context) {
  const Stretch window = samples_in_window(recording, settings, "window");
  const std::vector<Stretch> epochs = stretches(recording);
  Recording result = recording;
  context.parallel_for(result.samples.rows(), [&](Index row) {
    Channel& channel = result.header.channels[row];
    if (channel.type == ChannelType::stim) {
      return;
    }
    channel.offset = 0;
    for (const Stretch& epoch : epochs) {
      auto samples = result.samples.row(row).segment(epoch.first, epoch.count).array();
      samples -= static_cast<float>(samples.segment(window.first, window.count).cast<double>().mean());
    }
  });
  return result;
}

const bool registered = steps().add({.name = "baseline",
                                     .title = "Baseline",
                                     .help = "Subtracts from each epoch its mean before the event.",
                                     .method = "Each epoch's mean over {window} s was subtracted from it.",
                                     .parameters = {{.name = "window",
                                                     .type = ValueType::interval,
                                                     .initial = "[-0.2, 0]",
                                                     .unit = "s",
                                                     .help = "The time around the event that counts as rest."}}},
                                    subtract_baseline);

}  // namespace
}  // namespace sulcus
