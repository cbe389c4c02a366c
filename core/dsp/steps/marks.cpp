#include <algorithm>

#include "dsp/epoch_cutting.hpp"
#include "dsp/events.hpp"
#include "dsp/file_scope.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

/// Each event is looked at once, so that two labels can be swapped.
void rename_events(std::vector<Event>& events, const std::vector<Settings>& renamings) {
  const std::vector<Event> before = events;
  for (const Settings& renaming : renamings) {
    const std::vector<std::string> from{renaming.text("from")};
    const std::string to = renaming.text("to");
    for (std::size_t index = 0; index < events.size(); ++index) {
      if (is_named(before[index], from)) {
        events[index] = {.onset = before[index].onset, .duration = before[index].duration, .label = to};
      }
    }
  }
}

Recording mark(const Recording& recording, const Settings& settings, const Context& /*context*/) {
  Recording result = recording;
  Header& header = result.header;
  if (!applies_to(settings, header)) {
    return result;
  }
  require_continuous(recording, settings);
  // A channel that an earlier step has left out needs no mark.
  for (const std::string& name : settings.texts("badChannels")) {
    if (const std::optional<Index> row = find_channel(header, name)) {
      header.channels[*row].bad = true;
    }
  }
  rename_events(header.events, settings.children("renameEvents"));
  for (const Interval& stretch : settings.intervals("badStretches")) {
    header.events.push_back({.onset = stretch.from, .duration = stretch.to - stretch.from, .label = "BAD"});
  }
  for (const Settings& event : settings.children("addEvents")) {
    header.events.push_back(
        {.onset = event.number("onset"), .duration = event.number("duration"), .label = event.text("label")});
  }
  std::ranges::stable_sort(header.events, {}, &Event::onset);
  return result;
}

const bool registered = steps().add(
    {.name = "marks",
     .title = "Marks",
     .help = "What you have marked in a recording: bad channels and stretches, and events added or renamed.",
     .method = "Marks were set by hand[ in {file}][; bad channels: {badChannels}][; bad stretches: {badStretches} s].",
     .parameters =
         {file_parameter(),
          {.name = "badChannels",
           .type = ValueType::channels,
           .initial = "null",
           .help = "Channels to leave out of references, ICA and figures until they are repaired."},
          {.name = "badStretches",
           .type = ValueType::intervals,
           .initial = "null",
           .unit = "s",
           .help = "Times to leave out of epochs, spectra and ICA."},
          {.name = "addEvents",
           .type = ValueType::groups,
           .initial = "null",
           .fields = {{.name = "onset", .unit = "s", .help = "When it happened."},
                      {.name = "duration", .initial = "0", .unit = "s", .min = 0, .help = "How long it lasted."},
                      {.name = "label", .type = ValueType::text, .help = "What it is called."}},
           .help = "Events that the file lacks."},
          {.name = "renameEvents",
           .type = ValueType::groups,
           .initial = "null",
           .fields = {{.name = "from", .type = ValueType::text, .help = "The label or meaning that they have."},
                      {.name = "to", .type = ValueType::text, .help = "The label that they get."}},
           .help = "New labels for kinds of event."}}},
    mark);

}  // namespace
}  // namespace sulcus
