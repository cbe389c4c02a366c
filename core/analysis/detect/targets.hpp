#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/settings.hpp"
#include "data/header.hpp"
#include "ml/detections.hpp"

namespace sulcus::detect {

/// Something to detect: one output of a model.
struct Target {
  std::string name;
  std::vector<std::string> events;
  /// Seconds from each event's onset. Without it, the event's own duration, or ±150 ms for an instant.
  std::optional<Interval> during;
};

Parameter targets_parameter();
/// Those under "targets", or else one for each kind of event in the recordings, in the order that they first occur.
std::vector<Target> read_targets(const Settings& settings, std::span<const Header* const> headers = {});
Json to_json(std::span<const Target> targets);

bool has_target(const Header& header, std::span<const Target> targets);
/// The targets that are under way at each sample.
std::vector<Pattern> label_samples(const Header& header, double rate, std::span<const Target> targets);

}  // namespace sulcus::detect
