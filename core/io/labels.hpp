#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "data/header.hpp"

namespace sulcus {

inline constexpr std::string_view microvolts = "µV";

/// How many µV a unit is, if it is a voltage.
std::optional<double> microvolts_in(std::string_view unit);

/// The type that a label or a type's name spells: "VEOG", "EKG 2", "Trigger", "Resp".
std::optional<ChannelType> type_in_label(std::string_view label);

/// A channel as its label and unit describe it. Its values are to be multiplied by `microvolts_in(unit)`, if that is
/// set.
Channel describe_channel(std::string_view label, std::string_view unit, double rate);

/// Caps that are numbered A1 … A32, B1 … share labels such as C3 with the 10-20 system, but not their places.
bool is_numbered_cap(const std::vector<Channel>& channels);

/// Gives electrodes their usual spelling, and their standard position where they have none. Names end up unique.
void name_electrodes(std::vector<Channel>& channels);

}  // namespace sulcus
