#include "dsp/selection.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

Recording choose_channels(const Recording& recording, const Settings& settings, const Context& /*context*/) {
  return with_channels(recording, pick_channels(recording.header, settings.texts("names"), settings.key("names")));
}

const bool registered = steps().add({.name = "channels",
                                     .title = "Channels",
                                     .help = "Keeps some of the channels.",
                                     .method = "The channels {names} were kept.",
                                     .parameters = {{.name = "names",
                                                     .type = ValueType::channels,
                                                     .initial = "null",
                                                     .help = "The channels to keep. Without any, all EEG channels."}}},
                                    choose_channels);

}  // namespace
}  // namespace sulcus
