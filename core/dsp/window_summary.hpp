#pragma once

#include <memory>
#include <vector>

#include "dsp/row_stream.hpp"

namespace sulcus {

/// What is kept of a window. A list of ages cuts it into spans, from the newest sample backwards.
struct SummaryDesign {
  /// In samples, rising from 0. Each span gives its mean, less the mean of all these spans.
  std::vector<Index> wave_ages;
  /// Whether that overall mean is kept too.
  bool level = false;
  /// Power is measured in blocks of this many samples, by their cosine transform.
  Index block = 1;
  /// In blocks, rising from 0. Each span gives the log power of the average-referenced signal in each band.
  std::vector<Index> power_ages;
  /// The edges of the bands, as rising indices of the cosine transform.
  std::vector<Index> bands;

  /// The number of samples that a row depends on.
  [[nodiscard]] Index window() const;
  /// How many columns of a row are waves, powers and (where kept) levels, in that order.
  [[nodiscard]] std::vector<Index> widths(Index channels) const;
};

/// A row for the first full window, and every `hop` samples after it.
std::unique_ptr<RowStream> window_summary(SummaryDesign design, Index channels, Index hop);

}  // namespace sulcus
