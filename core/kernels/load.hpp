#pragma once

// Two loads of equally many operations, for measuring how near the matrix kernel comes to the processor's peak.
namespace sulcus {

constexpr double load_flops = 2.0 * 64 * 512 * 512 * 24;

// What they return only keeps the compiler from leaving the work out.

/// Matrix products of the size that a large convolution has.
float run_product_load();
/// Multiplications and additions that hardly ever wait.
float run_peak_load();

}  // namespace sulcus
