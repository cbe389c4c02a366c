#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/text.hpp"
#include "dsp/bad_stretches.hpp"
#include "dsp/epoch_cutting.hpp"
#include "dsp/selection.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

constexpr const char* unknown = "unknown";

struct Trial {
  const Segment* segment = nullptr;
  Stretch columns;
  /// Of its first sample.
  double seconds = 0;
};

/// A file of trials says so by ratings or lead-ins, or has several segments that are all as long.
bool segments_are_trials(const Recording& recording, std::span<const Stretch> parts) {
  const auto annotated = [](const Segment& segment) { return segment.lead_in > 0 || !segment.ratings.empty(); };
  const auto as_long_as_first = [&](const Stretch& part) { return part.count == parts.front().count; };
  return std::ranges::any_of(recording.header.segments, annotated) ||
         (parts.size() > 1 && std::ranges::all_of(parts, as_long_as_first));
}

std::vector<Trial> find_trials(const Recording& recording, const Settings& settings) {
  const std::vector<Stretch> parts = stretches(recording);
  const bool given = segments_are_trials(recording, parts);
  const double length = settings.number("trialLength");
  const double start = settings.number("trialStart");
  const Index count = std::max<Index>(to_samples(length, recording.rate), 1);
  std::vector<Trial> trials;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const Segment& segment = recording.header.segments[index];
    const auto add = [&](Index first, Index samples) {
      trials.push_back({&segment, {parts[index].first + first, samples}, segment.start + (first / recording.rate)});
    };
    Index first = to_samples(given ? segment.lead_in : start, recording.rate);
    if (given) {
      add(first, parts[index].count - first);
    }
    for (; !given && count <= parts[index].count - first; first += count) {
      add(first, count);
    }
  }
  if (settings.has("maxTrials") && std::ssize(trials) > settings.integer("maxTrials")) {
    trials.resize(settings.integer("maxTrials"));
  }
  if (trials.empty()) {
    throw file_error(recording.header.name,
                     concat("is too short for one trial of ", length, " s from ", start, " s on."), ErrorCode::mismatch,
                     settings.key("trialLength"));
  }
  return trials;
}

std::string identity_label(const Header& header, const Settings& settings) {
  const Identity& identity = header.identity;
  const std::string part = settings.text("label");
  const std::map<std::string, std::string> parts{
      {"subject", identity.subject}, {"session", identity.session}, {"task", identity.task}, {"run", identity.run}};
  if (parts.at(part).empty() && settings.flag("everyLabel")) {
    throw file_error(header.name, concat("doesn't say which ", part, " it belongs to. Set that under Data."),
                     ErrorCode::mismatch, settings.key("label"));
  }
  return parts.at(part).empty() ? unknown : parts.at(part);
}

std::string rating_label(const Header& header, const Segment& segment, const Settings& settings) {
  const auto rating = segment.ratings.find(lower(settings.text("rating")));
  if (rating == segment.ratings.end()) {
    if (!settings.flag("everyLabel")) {
      return unknown;
    }
    std::vector<std::string> names;
    std::ranges::transform(segment.ratings, std::back_inserter(names), [](const auto& item) { return item.first; });
    throw file_error(header.name,
                     concat("has no rating ", in_quotes(settings.text("rating")), ". It has ",
                            names.empty() ? "none" : listed(names), "."),
                     ErrorCode::mismatch, settings.key("rating"));
  }
  return rating->second > settings.number("threshold") ? "high" : "low";
}

/// Where in a trial its pieces start. `room` is how much longer the trial is than a piece.
std::vector<Index> piece_offsets(const std::string& start, Index length, Index room, Random random) {
  if (start == "random") {
    return {random.below(room + 1)};
  }
  std::vector<Index> offsets{0};
  while (start == "tiled" && offsets.back() + length <= room) {
    offsets.push_back(offsets.back() + length);
  }
  return offsets;
}

Recording cut_segments(const Recording& recording, const Settings& settings, const Context& /*context*/) {
  require_continuous(recording, settings);
  const Header& header = recording.header;
  const bool rated = settings.text("label") == "rating";
  const Index length = std::max<Index>(to_samples(settings.number("duration"), recording.rate), 1);
  const std::string start = settings.text("start");
  const auto& [subject, session, task, run] = header.identity;
  const Random random = Random(settings.integer("seed")).fork(subject).fork(session).fork(task).fork(run);
  const BadStretches bad(header.events);

  Epochs epochs{.length = length};
  epochs.classes = rated ? std::vector<std::string>{"low", "high"} : std::vector{identity_label(header, settings)};
  std::vector<Stretch> pieces;
  int number = 0;
  for (const Trial& trial : find_trials(recording, settings)) {
    if (trial.columns.count < length) {
      throw file_error(header.name,
                       concat("has trials of ", trial.columns.count / recording.rate, " s, too short for a segment of ",
                              settings.number("duration"), " s."),
                       ErrorCode::mismatch, settings.key("duration"));
    }
    const std::string label = rated ? rating_label(header, *trial.segment, settings) : epochs.classes.front();
    if (std::ranges::count(epochs.classes, label) == 0) {
      epochs.classes.push_back(label);
    }
    for (const Index offset : piece_offsets(start, length, trial.columns.count - length, random.fork(number))) {
      const double seconds = trial.seconds + (offset / recording.rate);
      if (bad.touch(seconds, seconds + (length / recording.rate))) {
        epochs.dropped.push_back({{label, seconds, number}, "touches a stretch marked bad"});
      } else {
        epochs.items.push_back({label, seconds, number});
        pieces.push_back({trial.columns.first + offset, length});
      }
    }
    ++number;
  }
  return cut_epochs(recording, std::move(epochs), pieces, settings.key());
}

const bool registered = steps().add(
    {.name = "segments",
     .title = "Segments",
     .help = "Takes pieces of each trial, labelled by whose they are or by a rating. It needs no events.",
     .method =
         "Segments of {duration} s ({start} start) were taken from each trial and labelled by {label}. Continuous "
         "recordings were first cut into trials of {trialLength} s from {trialStart} s on[, {maxTrials} at most].",
     .parameters = {{.name = "duration", .initial = "1", .unit = "s", .min = 0.001, .help = "The length of a segment."},
                    {.name = "label",
                     .type = ValueType::choice,
                     .initial = R"("subject")",
                     .choices = {"subject", "session", "task", "run", "rating"},
                     .help = "What a segment's class is."},
                    {.name = "start",
                     .type = ValueType::choice,
                     .initial = R"("first")",
                     .choices = {"first", "random", "tiled"},
                     .help = "One segment at each trial's start, one at a random place, or as many as fit."},
                    {.name = "rating",
                     .type = ValueType::text,
                     .initial = R"("valence")",
                     .advanced = true,
                     .help = "The rating that labels a trial as low or high."},
                    {.name = "threshold", .initial = "5", .advanced = true, .help = "A rating above this is high."},
                    {.name = "trialLength",
                     .initial = "4",
                     .unit = "s",
                     .min = 0.01,
                     .advanced = true,
                     .help = "The length of the trials that a continuous recording is cut into."},
                    {.name = "trialStart",
                     .initial = "1",
                     .unit = "s",
                     .min = 0,
                     .advanced = true,
                     .help = "Where a continuous recording's first trial starts."},
                    {.name = "maxTrials",
                     .type = ValueType::integer,
                     .initial = "null",
                     .min = 1,
                     .advanced = true,
                     .help = "Takes no more than this many trials of each recording."},
                    {.name = "everyLabel",
                     .type = ValueType::flag,
                     .initial = "true",
                     .advanced = true,
                     .help = "Each recording must have the label. Otherwise a missing one reads as unknown."},
                    {.name = "seed",
                     .type = ValueType::integer,
                     .initial = "42",
                     .min = 0,
                     .advanced = true,
                     .help = "Fixes the random starts."}}},
    cut_segments);

}  // namespace
}  // namespace sulcus
