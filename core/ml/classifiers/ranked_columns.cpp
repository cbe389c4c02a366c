#include "ml/classifiers/ranked_columns.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace sulcus {

RankedColumns::RankedColumns(const Matrix& values, const Context& context)
    : rows(values.cols(), values.rows()), ranks(values.cols(), values.rows()), sorted(values.cols(), values.rows()) {
  context.parallel_for(values.cols(), [&](Index column) {
    std::vector<std::pair<double, int>> order(values.rows());
    for (int row = 0; row < values.rows(); ++row) {
      order[row] = {values(row, column), row};
    }
    std::ranges::sort(order);
    for (int rank = 0; rank < values.rows(); ++rank) {
      const auto [value, row] = order[rank];
      sorted(column, rank) = value;
      rows(column, rank) = row;
      ranks(column, row) = rank;
    }
  });
}

double RankedColumns::threshold(Index column, int low_rank, int high_rank) const {
  const double low = sorted(column, low_rank);
  const double high = sorted(column, high_rank);
  const double middle = (low / 2) + (high / 2);
  return middle < high ? middle : low;
}

}  // namespace sulcus
