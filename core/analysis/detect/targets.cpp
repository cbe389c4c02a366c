#include "analysis/detect/targets.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "data/recording.hpp"
#include "dsp/events.hpp"

namespace sulcus::detect {
namespace {

constexpr Interval around_an_instant{-0.15, 0.15};

bool is_target(const Event& event, std::span<const Target> targets) {
  return std::ranges::any_of(targets, [&](const Target& target) { return is_named(event, target.events); });
}

std::vector<Target> kinds_of_event(std::span<const Header* const> headers) {
  std::vector<Target> targets;
  for (const Header* header : headers) {
    for (const Event& event : header->events) {
      if (std::ssize(targets) <= most_targets && !is_target(event, targets)) {
        const std::string& name = event.meaning.empty() ? event.label : event.meaning;
        targets.push_back({.name = name, .events = {name}});
      }
    }
  }
  return targets;
}

Interval span_of(const Event& event, const Target& target, double rate) {
  return target.during.value_or(event.duration * rate > 1.5 ? Interval{0, event.duration} : around_an_instant);
}

}  // namespace

Parameter targets_parameter() {
  return {
      .name = "targets",
      .type = ValueType::groups,
      .initial = "null",
      .fields = {{.name = "name", .type = ValueType::text, .help = "What the report calls it."},
                 {.name = "events",
                  .type = ValueType::events,
                  .initial = "null",
                  .help = "The events that count as it. Without any, those of its name."},
                 {.name = "during",
                  .type = ValueType::interval,
                  .initial = "null",
                  .unit = "s",
                  .min = -3600,
                  .max = 3600,
                  .help =
                      "When it is on, from each event's onset. Without it, while the event lasts, or for ±150 ms."}},
      .help = "What to detect. Without any, each kind of event in the recordings."};
}

std::vector<Target> read_targets(const Settings& settings, std::span<const Header* const> headers) {
  std::vector<Target> targets;
  for (const Settings& given : settings.children("targets")) {
    Target& target = targets.emplace_back(Target{.name = given.text("name"), .events = given.texts("events")});
    if (target.events.empty()) {
      target.events = {target.name};
    }
    if (given.has("during")) {
      target.during = given.interval("during");
    }
  }
  if (targets.empty()) {
    targets = kinds_of_event(headers);
  }
  if (targets.empty()) {
    throw settings.error("targets",
                         "The recordings have no events, so there is nothing to learn from. Add their files "
                         "of events, such as subj1_series1_events.csv beside subj1_series1_data.csv.");
  }
  if (std::ssize(targets) > most_targets) {
    throw settings.error(
        "targets", concat("A model detects at most ", most_targets, " kinds of event. Choose some under Targets."),
        ErrorCode::limit);
  }
  return targets;
}

Json to_json(std::span<const Target> targets) {
  Json list = Json::array();
  for (const Target& target : targets) {
    list.push_back({{"name", target.name}, {"events", target.events}});
    if (target.during) {
      list.back()["during"] = {target.during->from, target.during->to};
    }
  }
  return list;
}

bool has_target(const Header& header, std::span<const Target> targets) {
  return std::ranges::any_of(header.events, [&](const Event& event) { return is_target(event, targets); });
}

std::vector<Pattern> label_samples(const Header& header, double rate, std::span<const Target> targets) {
  const std::vector<Stretch> places = stretches(header.segments, rate);
  std::vector<Pattern> labels(places.empty() ? 0 : places.back().first + places.back().count);
  const auto mark = [&](const Event& event, Interval span, Pattern bit) {
    const auto reached = std::ranges::partition_point(header.segments, [&](const Segment& segment) {
      return segment.start + segment.duration < event.onset + span.from;
    });
    for (auto segment = reached; segment != header.segments.end() && segment->start < event.onset + span.to;
         ++segment) {
      const Stretch place = places[segment - header.segments.begin()];
      const auto sample = [&](double seconds) {
        const double within = std::nearbyint((event.onset - segment->start) * rate) + std::nearbyint(seconds * rate);
        return labels.begin() + place.first + static_cast<Index>(std::clamp<double>(within, 0, place.count));
      };
      std::for_each(sample(span.from), sample(span.to), [&](Pattern& label) { label |= bit; });
    }
  };
  for (const Event& event : header.events) {
    for (std::size_t index = 0; index < targets.size(); ++index) {
      if (is_named(event, targets[index].events)) {
        mark(event, span_of(event, targets[index], rate), Pattern{1} << index);
      }
    }
  }
  return labels;
}

}  // namespace sulcus::detect
