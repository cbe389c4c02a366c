#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// An odd number of them, symmetric about the middle one.
using Taps = std::vector<double>;

/// A sinc under `window`, which sets the length, with a gain of 1 at 0 Hz. `cutoff` is a share of the rate.
Taps windowed_sinc(double cutoff, Taps window);

// MNE's default designs, with Hamming windows. Frequencies are in Hz, between 0 and half the rate.
/// The edges are those of the pass band; the transitions lie outside it.
Taps design_band_pass(std::optional<double> low, std::optional<double> high, double rate);
/// Stops a two-hundredth of each frequency, with `notch_transition` on either side.
Taps design_notches(std::span<const double> frequencies, double rate);
inline constexpr double notch_transition = 0.5;

/// What stands beyond a stretch's ends: its end values, or the signal turned about them.
enum class Padding : std::uint8_t { edge, reflect };

/// Filters each stretch of each channel but the triggers, without delay.
Recording apply_fir(const Recording& recording, const Taps& taps, Padding padding, const Context& context);

}  // namespace sulcus
