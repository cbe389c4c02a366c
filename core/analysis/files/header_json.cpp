#include "analysis/files/header_json.hpp"

#include "data/montage.hpp"
#include "data/recording.hpp"
#include "io/identity.hpp"

namespace sulcus {
namespace {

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

}  // namespace

Json to_json(const Identity& identity) {
  Json json;
  for (const auto& [name, part] : identity_parts) {
    json[name] = identity.*part;
  }
  return json;
}

Json to_json(const Header& header) {
  Json json;
  json["identity"] = to_json(header.identity);
  json["simulated"] = header.simulated;
  json["channels"] = array_of(header.channels, channel_json);
  json["segments"] = array_of(header.segments, segment_json);
  json["events"] = array_of(header.events, event_json);
  json["warnings"] = header.warnings;
  return json;
}

}  // namespace sulcus
