#pragma once

#include "data/recording.hpp"

// Each of these has a row for each channel and a column for each time.
namespace sulcus {

Matrix epoch_voltage(const Recording& recording, Index epoch);

/// The mean square over `seconds` around each sample, or over as much of that as the epoch holds.
Matrix epoch_power(const Recording& recording, Index epoch, double seconds);

/// Both of those, side by side.
Matrix epoch_voltage_and_power(const Recording& recording, Index epoch, double seconds);

/// The sums start empty.
void add_with_squares(const Matrix& values, Matrix& sums, Matrix& squares);

/// Averages runs of neighbouring columns, so that no more than `most` are left. An incomplete last run is dropped.
Matrix coarsened(const Matrix& values, Index most);

}  // namespace sulcus
