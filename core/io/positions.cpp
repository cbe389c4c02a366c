#include "io/positions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "data/montage.hpp"
#include "io/labels.hpp"

namespace sulcus {
namespace {

constexpr double degree = std::numbers::pi / 180;

Position turned(Position position, std::ptrdiff_t quarters) {
  for (; quarters > 0; --quarters) {
    position = {-position[1], position[0], position[2]};
  }
  return position;
}

}  // namespace

std::optional<Position> direction_of(double x, double y, double z) {
  const double length = std::sqrt((x * x) + (y * y) + (z * z));
  return std::isnormal(length) ? std::optional(Position{x / length, y / length, z / length}) : std::nullopt;
}

std::optional<Position> from_spherical(double polar, double azimuth) {
  const double out = std::sin(polar * degree);
  return direction_of(out * std::cos(azimuth * degree), out * std::sin(azimuth * degree), std::cos(polar * degree));
}

std::optional<Position> from_eeglab_polar(double angle, double radius) {
  return from_spherical(radius * 180, 90 - angle);
}

void face_forward(std::vector<Channel>& channels) {
  if (is_numbered_cap(channels)) {
    return;
  }
  std::array<double, 4> agreement{};
  for (const Channel& channel : channels) {
    const auto name = channel.position ? electrode_name(channel.name) : std::nullopt;
    const auto standard = name ? standard_position(*name) : std::nullopt;
    for (std::size_t quarters = 0; standard && quarters < agreement.size(); ++quarters) {
      const Position position = turned(*channel.position, quarters);
      agreement.at(quarters) += std::inner_product(position.begin(), position.end(), standard->begin(), 0.0);
    }
  }
  // A few electrodes near the vertex prove nothing.
  constexpr double clear_margin = 0.5;
  agreement[0] += clear_margin;
  const auto quarters = std::ranges::max_element(agreement) - agreement.begin();
  for (Channel& channel : channels) {
    if (channel.position) {
      channel.position = turned(*channel.position, quarters);
    }
  }
}

}  // namespace sulcus
