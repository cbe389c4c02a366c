#include "analysis/requests/signal.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/montage.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

Header header_from(const Settings& arguments, Index channels, double seconds) {
  const std::vector<std::string> names = arguments.texts("channels");
  if (!names.empty() && std::ssize(names) != channels) {
    throw arguments.error("channels", concat("There are ", names.size(), " names for ", channels, " channels."));
  }
  Header header{.name = "The signal", .segments = {{.duration = seconds}}};
  for (Index row = 0; row < channels; ++row) {
    const std::string name = names.empty() ? to_text(row + 1) : names[row];
    header.channels.push_back({.name = name, .rate = arguments.number("rate"), .position = standard_position(name)});
  }
  for (const Settings& event : arguments.children("events")) {
    header.events.push_back(
        {.onset = event.number("onset"), .duration = event.number("duration"), .label = event.text("label")});
  }
  std::ranges::stable_sort(header.events, {}, &Event::onset);
  return header;
}

Recording recording_from(const Settings& arguments, Tensors& arrays) {
  Recording recording{.rate = arguments.number("rate"), .samples = take_matrix<float>(arrays, "samples")};
  const Index count = recording.samples.cols();
  if (recording.samples.size() == 0) {
    throw Error(ErrorCode::mismatch, "The signal has no samples.");
  }
  recording.header = header_from(arguments, recording.samples.rows(), static_cast<double>(count) / recording.rate);
  if (arguments.has("epochLength")) {
    const Index length = arguments.integer("epochLength");
    if (count % length != 0) {
      throw arguments.error("epochLength", concat(count, " samples are no whole number of epochs of ", length, "."));
    }
    recording.epochs = {.length = length, .classes = {""}};
    for (int epoch = 0; epoch < count / length; ++epoch) {
      recording.epochs->items.push_back(
          {.start = static_cast<double>(epoch * length) / recording.rate, .trial = epoch});
    }
  }
  return recording;
}

}  // namespace

std::vector<Parameter> signal_arguments(std::vector<Parameter> more) {
  more.insert(more.end(), {{.name = "rate", .unit = "Hz", .min = 1e-6},
                           {.name = "channels", .type = ValueType::texts, .initial = "null"},
                           {.name = "events",
                            .type = ValueType::groups,
                            .initial = "[]",
                            .fields = {{.name = "onset"},
                                       {.name = "duration", .initial = "0"},
                                       {.name = "label", .type = ValueType::text}}},
                           {.name = "epochLength", .type = ValueType::integer, .initial = "null", .min = 1},
                           {.name = "steps", .type = ValueType::components, .initial = "[]", .family = &steps()}});
  return more;
}

Recording signal_from(const Session& session, const Settings& arguments, Tensors& arrays) {
  Recording recording = recording_from(arguments, arrays);
  for (const Settings& step : arguments.children("steps")) {
    recording = steps()[step](recording, step, session.context());
  }
  return recording;
}

}  // namespace sulcus
