#pragma once

#include "base/context.hpp"
#include "base/matrix.hpp"

namespace sulcus {

/// Each column of the training rows in rising order, so that trees compare and sort small integers.
/// Each matrix has a row for each of those columns.
struct RankedColumns {
  RankedColumns(const Matrix& values, const Context& context);

  /// A value that parts a rank from a higher one: values up to it go left.
  [[nodiscard]] double threshold(Index column, int low_rank, int high_rank) const;

  /// The training row at each rank.
  RowMajor<int> rows;
  /// Each training row's rank. Equal values have ranks of their own.
  RowMajor<int> ranks;
  /// The value at each rank.
  Matrix sorted;
};

}  // namespace sulcus
