#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/header.hpp"

namespace sulcus {

/// The usual spelling of the electrode that a label names: "Fc5." is FC5, "EEG C3-REF" is C3 and "T3" is T7.
/// A pair such as "Fpz-Cz" names none, unless its second member is an ear or a mastoid.
std::optional<std::string> electrode_name(std::string_view label);

/// Where the 10-05 system puts an electrode on a sphere whose equator passes through nasion, ears and inion.
std::optional<Position> standard_position(std::string_view name);

/// Every name that has a standard position.
std::vector<std::string> standard_names();

/// Azimuthal equidistant from the vertex, as x and y: the nose is up, and the equator lies at radius 1.
std::array<double, 2> project(const Position& position);

}  // namespace sulcus
