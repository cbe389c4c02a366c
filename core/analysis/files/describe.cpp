#include <nlohmann/json.hpp>

#include "analysis/files/file_request.hpp"
#include "analysis/request.hpp"
#include "analysis/session.hpp"
#include "data/montage.hpp"
#include "io/blocks.hpp"
#include "io/identity.hpp"

namespace sulcus {
namespace {

template <class Items, class Describe>
Json array_of(const Items& items, const Describe& describe) {
  Json array = Json::array();
  for (const auto& item : items) {
    array.push_back(describe(item));
  }
  return array;
}

Json identity_json(const Identity& identity) {
  Json json;
  for (const auto& [name, part] : identity_parts) {
    json[name] = identity.*part;
  }
  return json;
}

Json source_json(const Source& source) {
  Json json;
  json["path"] = source.files.front().path;
  json["format"] = source.format;
  json["identity"] = identity_json(source.identity);
  json["companions"] = array_of(std::span(source.files).subspan(1), [](const File& file) { return file.path; });
  return json;
}

Json published_json(const PublishedFeatures& features) {
  Json json;
  json["path"] = features.file.path;
  json["identity"] = identity_json(features.identity);
  json["level"] = features.level;
  json["duration"] = features.duration;
  return json;
}

Json channel_json(const Channel& channel) {
  Json json;
  json["name"] = channel.name;
  json["type"] = name_of(channel.type);
  json["unit"] = channel.unit;
  json["sampleRate"] = channel.rate;
  json["bad"] = channel.bad;
  if (channel.position) {
    json["position"] = *channel.position;
    json["projected"] = project(*channel.position);
  }
  return json;
}

Json segment_json(const Segment& segment) {
  Json json;
  json["start"] = segment.start;
  json["duration"] = segment.duration;
  if (segment.lead_in > 0) {
    json["leadIn"] = segment.lead_in;
  }
  for (const auto& [name, rating] : segment.ratings) {
    json["ratings"][name] = rating;
  }
  return json;
}

Json event_json(const Event& event) {
  Json json;
  json["onset"] = event.onset;
  json["duration"] = event.duration;
  json["label"] = event.label;
  if (!event.meaning.empty()) {
    json["meaning"] = event.meaning;
  }
  return json;
}

Reply list_recordings(Session& session, const Settings& arguments, const Tensors&) {
  const auto catalog = session.catalog(arguments.child("reading"));
  Json json;
  json["sources"] = array_of(catalog->sources, source_json);
  json["published"] = array_of(catalog->published, published_json);
  json["problems"] = array_of(catalog->problems, [](const Problem& problem) { return to_json(problem); });
  return {.json = dump_json(json)};
}

Reply describe_recording(Session& session, const Settings& arguments, const Tensors&) {
  const auto catalog = session.catalog(arguments.child("reading"));
  const Source& source = source_at(*catalog, arguments.text("path"));
  const auto reader = source.open(session.context());
  const Header& header = reader->header();
  const auto summaries =
      arguments.flag("stats") ? summarise(*reader, session.context()) : std::vector<ChannelSummary>();
  Json channels = array_of(header.channels, channel_json);
  for (std::size_t index = 0; index < channels.size(); ++index) {
    channels[index]["samples"] = reader->samples(index);
    if (!summaries.empty()) {
      channels[index]["mean"] = summaries[index].mean;
      channels[index]["sd"] = summaries[index].sd;
    }
  }
  Json json = source_json(source);
  json["simulated"] = header.simulated;
  json["channels"] = std::move(channels);
  json["segments"] = array_of(header.segments, segment_json);
  json["events"] = array_of(header.events, event_json);
  json["warnings"] = header.warnings;
  return {.json = dump_json(json)};
}

const bool registered =
    requests().add({.name = "list-recordings", .help = "What the files hold.", .parameters = {reading_parameter()}},
                   list_recordings) &&
    requests().add({.name = "describe-recording",
                    .help = "A recording's channels, segments and events.",
                    .parameters = recording_parameters({{.name = "stats",
                                                         .type = ValueType::flag,
                                                         .initial = "false",
                                                         .help = "Adds each channel's mean and standard deviation."}})},
                   describe_recording);

}  // namespace
}  // namespace sulcus
