#pragma once

#include <cstdint>
#include <vector>

#include "base/matrix.hpp"

namespace sulcus {

/// (1 + b1 z⁻¹ + b2 z⁻²) / (1 + a1 z⁻¹ + a2 z⁻²)
struct Biquad {
  double b1 = 0;
  double b2 = 0;
  double a1 = 0;
  double a2 = 0;
};

/// Second-order sections in series.
struct Cascade {
  double gain = 1;
  std::vector<Biquad> sections;
};

/// The factor by which a constant signal comes out.
double gain_at_dc(const Cascade& cascade);

/// Runs a cascade over several channels, and keeps its state between calls: how a signal is cut into calls changes
/// nothing. It starts from rest.
class BiquadFilter {
 public:
  enum class Direction : std::uint8_t { forward, backward };
  /// It works on this many channels at once, so threads do best with a filter of this size each.
  static constexpr Index group_size = 4;

  BiquadFilter(Cascade cascade, Index channels);

  /// Takes the state in which each channel had always been at its level (a column), so that an offset causes no swing.
  void settle(const Eigen::Ref<const Signals>& levels);
  /// Both have a row for each channel and the same number of columns. They may be the same block.
  void process(const Eigen::Ref<const Signals>& input, Eigen::Ref<Signals> output,
               Direction direction = Direction::forward);

 private:
  double* state_of(Index group, std::size_t section);

  Cascade cascade_;
  Index channels_;
  /// By group, section, delay and channel.
  std::vector<double> state_;
};

}  // namespace sulcus
