#pragma once

#include <optional>
#include <vector>

#include "data/header.hpp"

namespace sulcus {

/// Of a point at any scale, with x to the right and y to the nose. The origin has none.
std::optional<Position> direction_of(double x, double y, double z);
/// In degrees: down from the vertex, and anticlockwise from the right ear.
std::optional<Position> from_spherical(double polar, double azimuth);
/// EEGLAB's degrees clockwise from the nose, and its radius, which is 0.5 at the equator.
std::optional<Position> from_eeglab_polar(double angle, double radius);

/// Programs disagree on which axis points to the nose. This turns the positions by the quarter turns that bring the
/// electrodes with standard names nearest to their standard places.
void face_forward(std::vector<Channel>& channels);

}  // namespace sulcus
