#include "ml/riemann/electrode_pairs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "data/montage.hpp"
#include "ml/riemann/geometry.hpp"

namespace sulcus {
namespace {

// Distances are in steps of the 10-10 system.
constexpr double blur_width = 0.5;
constexpr double source_width = 2.5;

using Positions = std::vector<std::optional<Position>>;

double steps_between(const Position& a, const Position& b) {
  const double cosine = (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]);
  return std::acos(std::clamp(cosine, -1.0, 1.0)) / (std::numbers::pi / 10);
}

double bell(double distance, double width) { return std::exp(-distance * distance / (2 * width * width)); }

std::optional<Index> mirror_image(const Positions& positions, Index channel) {
  const std::optional<Position>& own = positions[channel];
  const auto image = std::ranges::find_if(positions, [&](const std::optional<Position>& other) {
    return own && other && steps_between({-(*own)[0], (*own)[1], (*own)[2]}, *other) < 0.01;
  });
  return image == positions.end() ? std::nullopt : std::optional<Index>(image - positions.begin());
}

Index packed_place(Index a, Index b, Index order) {
  return packed_size(order) - packed_size(order - std::min(a, b)) + std::abs(a - b);
}

}  // namespace

ElectrodePairs::ElectrodePairs(std::span<const std::string> channels)
    : order_(std::ssize(channels)), closeness_(Packed::Ones(packed_size(order_))) {
  Positions positions(order_);
  std::ranges::transform(channels, positions.begin(), standard_position);
  std::vector<std::optional<Index>> images(order_);
  for (Index channel = 0; channel < order_; ++channel) {
    images[channel] = mirror_image(positions, channel);
  }
  for (Index first = 0; first < order_; ++first) {
    for (Index second = first; second < order_; ++second) {
      if (!positions[first] || !positions[second]) {
        continue;
      }
      const Index place = packed_place(first, second, order_);
      const double distance = steps_between(*positions[first], *positions[second]);
      closeness_[place] = bell(distance, source_width);
      if (first != second && distance < 3 * blur_width) {
        neighbours_.push_back({first, second, bell(distance, blur_width)});
      }
      if (images[first] && images[second] && place < packed_place(*images[first], *images[second], order_)) {
        mirrored_.emplace_back(place, packed_place(*images[first], *images[second], order_));
      }
    }
  }
}

Matrix ElectrodePairs::blur_rows(const Matrix& matrix) const {
  Matrix blurred = matrix;
  for (const auto& [first, second, weight] : neighbours_) {
    blurred.row(first) += weight * matrix.row(second);
    blurred.row(second) += weight * matrix.row(first);
  }
  return blurred;
}

ElectrodePairs::Packed ElectrodePairs::focus(const Eigen::Ref<const Packed>& vector) const {
  return pack(blur_rows(blur_rows(unpack(vector, order_)).transpose())).cwiseProduct(closeness_);
}

}  // namespace sulcus
