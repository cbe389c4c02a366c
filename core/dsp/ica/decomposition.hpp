#pragma once

#include <vector>

#include "base/context.hpp"
#include "base/settings.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// Independent components of the good EEG channels, the strongest first.
struct Decomposition {
  std::vector<Index> rows;
  /// Both have a row for each component and a column for each of `rows`. A filter takes a source of variance 1 from the
  /// channels, and a pattern says how many µV of that source each channel gets.
  Matrix filters;
  Matrix patterns;
  /// Of the channels' variance.
  Vector variance_shares;
  int iterations = 0;
  bool converged = false;
};

/// The settings method, components, highPass, iterations, seed and blinkThreshold.
std::vector<Parameter> ica_parameters();

/// What components are fitted to and judged by: the recording without the slow drift that misleads ICA.
Recording prepare_for_ica(const Recording& recording, const Settings& settings, const Context& context);

/// Leaves out stretches marked bad, and finds no more components than the channels' rank. Throws if there is too
/// little.
Decomposition decompose(const Recording& prepared, const Settings& settings, const Context& context);

/// Subtracts components from the channels `rows`.
Recording without_components(const Recording& recording, std::span<const Index> rows, const Matrix& filters,
                             const Matrix& patterns, const Context& context);

}  // namespace sulcus
