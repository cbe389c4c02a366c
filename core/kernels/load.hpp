#pragma once

// Loads of equally many operations, for measuring how near the main kernels come to the processor's peak.
namespace sulcus {

/// One in float64 counts as two, since a vector holds half as many.
constexpr double load_flops = 2.0 * 64 * 512 * 512 * 24;

// What they return only keeps the compiler from leaving the work out.

/// Matrix products of the size that a large convolution has.
float run_product_load();
/// The same, by the kernel of all other products.
template <class Scalar>
float run_tiled_load();
/// A band-pass of order 4.
float run_biquad_load();
/// Transforms of 1,024 points, counted as 5 N log₂ N operations each.
float run_fft_load();
/// Multiplications and additions that hardly ever wait.
float run_peak_load();

}  // namespace sulcus
