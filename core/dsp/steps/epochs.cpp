#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text.hpp"
#include "dsp/bad_stretches.hpp"
#include "dsp/epoch_cutting.hpp"
#include "dsp/events.hpp"
#include "dsp/selection.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

struct EventClass {
  std::string name;
  std::vector<std::string> events;
};

bool names_one_side(const std::string& text) {
  const std::string words = lower(text);
  return words.find("left") != std::string::npos || words.find("right") != std::string::npos;
}

/// PhysioNet's T1 and T2 are the left and the right fist in some runs, but both fists and both feet in others.
bool contradicts(const Event& event, const EventClass& kind) {
  return event.meaning.starts_with("both ") &&
         (names_one_side(kind.name) || std::ranges::any_of(kind.events, names_one_side));
}

std::vector<EventClass> read_classes(const Settings& settings) {
  std::vector<EventClass> classes;
  for (const Settings& item : settings.children("classes")) {
    EventClass kind{item.text("name"), item.texts("events")};
    if (std::ranges::count(classes, kind.name, &EventClass::name) > 0) {
      throw item.error("name", concat("Two classes are named ", in_quotes(kind.name), "."), ErrorCode::bad_recipe);
    }
    if (kind.events.empty()) {
      kind.events = {kind.name};
    }
    classes.push_back(std::move(kind));
  }
  if (classes.empty()) {
    throw settings.error("classes", "Choose the events to cut epochs around.", ErrorCode::bad_recipe);
  }
  return classes;
}

Error missing_event(const Header& header, const EventClass& kind, const Settings& settings) {
  const bool other_task = std::ranges::any_of(header.events, [&](const Event& e) { return contradicts(e, kind); });
  const std::string cause = other_task ? "is a run of both fists against both feet, so it has no trials of "
                                       : concat("has no event ", join(kind.events, " or "), " for the class ");
  return file_error(header.name, concat(cause, in_quotes(kind.name), ". ", describe_events(header.events)),
                    ErrorCode::mismatch, settings.key("classes"));
}

/// The events of one sample, and the classes that they belong to.
struct Cue {
  double onset = 0;
  std::set<std::string> classes;
};

std::map<Index, Cue> find_cues(const Recording& recording, std::span<const EventClass> classes,
                               const Settings& settings) {
  std::map<Index, Cue> cues;
  for (const EventClass& kind : classes) {
    bool found = false;
    for (const Event& event : recording.header.events) {
      if (is_named(event, kind.events) && !contradicts(event, kind)) {
        Cue& cue = cues[to_samples(event.onset, recording.rate)];
        cue.onset = event.onset;
        cue.classes.insert(kind.name);
        found = true;
      }
    }
    if (!found && settings.flag("everyClass")) {
      throw missing_event(recording.header, kind, settings);
    }
  }
  if (cues.empty()) {
    throw missing_event(recording.header, classes.front(), settings);
  }
  return cues;
}

struct Place {
  Stretch columns;
  double seconds = 0;
};

/// As much of an epoch as its event's segment holds, if it starts in there.
std::optional<Place> place_epoch(const Recording& recording, std::span<const Stretch> parts, double onset,
                                 Stretch window) {
  const std::vector<Segment>& segments = recording.header.segments;
  const auto after = std::ranges::upper_bound(segments, onset + (0.5 / recording.rate), {}, &Segment::start);
  if (after == segments.begin()) {
    return std::nullopt;
  }
  const Segment& segment = *std::prev(after);
  const Stretch& part = parts[std::prev(after) - segments.begin()];
  const Index first = to_samples(onset - segment.start, recording.rate) + window.first;
  if (first < 0 || first >= part.count) {
    return std::nullopt;
  }
  return Place{{part.first + first, std::min(window.count, part.count - first)},
               segment.start + (first / recording.rate)};
}

Recording cut_around_events(const Recording& recording, const Settings& settings, const Context& /*context*/) {
  require_continuous(recording, settings);
  const std::vector<EventClass> classes = read_classes(settings);
  const Interval seconds = settings.interval("window");
  const Index first = to_samples(seconds.from, recording.rate);
  const Stretch window{first, to_samples(seconds.to, recording.rate) - first + 1};
  const std::vector<Stretch> parts = stretches(recording);
  const Stretch shifted{first + to_samples(settings.number("shift"), recording.rate), window.count};
  const BadStretches bad(recording.header.events);

  Epochs epochs{.first_time = first / recording.rate, .length = window.count};
  std::ranges::transform(classes, std::back_inserter(epochs.classes), &EventClass::name);
  std::vector<Stretch> pieces;
  for (const auto& [sample, cue] : find_cues(recording, classes, settings)) {
    const std::optional<Place> place = place_epoch(recording, parts, cue.onset, shifted);
    const Epoch epoch{*cue.classes.begin(), place ? place->seconds : cue.onset + (shifted.first / recording.rate),
                      static_cast<int>(pieces.size())};
    if (!place || (place->columns.count < window.count && !settings.flag("pad"))) {
      epochs.dropped.push_back({epoch, "reaches past an end or a gap of the recording"});
    } else if (cue.classes.size() > 1) {
      epochs.dropped.push_back({epoch, "belongs to more than one class"});
    } else if (bad.touch(epoch.start, epoch.start + (window.count / recording.rate))) {
      epochs.dropped.push_back({epoch, "touches a stretch marked bad"});
    } else {
      epochs.items.push_back(epoch);
      pieces.push_back(place->columns);
    }
  }
  return cut_epochs(recording, std::move(epochs), pieces, settings.key("window"));
}

const bool registered = steps().add(
    {.name = "epochs",
     .title = "Epochs",
     .help = "Cuts a piece of the recording around each chosen event.",
     .method = "Epochs of {window} s were cut around the events of each class ({classes})[, filled up with zeros where "
               "the recording ended{pad}].",
     .parameters =
         {{.name = "classes",
           .type = ValueType::groups,
           .fields = {{.name = "name", .type = ValueType::text, .help = "What the class is called in results."},
                      {.name = "events",
                       .type = ValueType::events,
                       .initial = "null",
                       .help = "Its events, by label or meaning. Without any, the event of the class's name."}},
           .help = "The conditions, and the events that mark each."},
          {.name = "window",
           .type = ValueType::interval,
           .initial = "[-0.2, 2]",
           .unit = "s",
           .help = "The time around each event, both ends included."},
          {.name = "shift",
           .initial = "0",
           .unit = "s",
           .min = -3600,
           .max = 3600,
           .advanced = true,
           .help = "Added to each event's time, as for a trigger that came late or early."},
          {.name = "pad",
           .type = ValueType::flag,
           .initial = "false",
           .advanced = true,
           .help = "Keeps an epoch that runs past the end of the recording, and fills it up with zeros."},
          {.name = "everyClass",
           .type = ValueType::flag,
           .initial = "true",
           .advanced = true,
           .help = "Each recording must have every class. Turn it off where conditions lie in separate files."}}},
    cut_around_events);

}  // namespace
}  // namespace sulcus
