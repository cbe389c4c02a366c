#include "ml/classifiers/neighbours.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "ml/model_support.hpp"

namespace sulcus {

RowMajor<int> nearest_neighbours(const Matrix& known, const Matrix& queries, int count, int power,
                                 const Context& context) {
  RowMajor<int> nearest(queries.rows(), count);
  for_row_blocks(queries.rows(), 32, context, [&](Index first, Index size) {
    std::vector<std::pair<double, int>> candidates(known.rows());
    for (Index query = first; query < first + size; ++query) {
      for (int row = 0; row < known.rows(); ++row) {
        const auto difference = known.row(row) - queries.row(query);
        candidates[row] = {power == 1 ? difference.cwiseAbs().sum() : difference.squaredNorm(), row};
      }
      std::partial_sort(candidates.begin(), candidates.begin() + count, candidates.end());
      for (int rank = 0; rank < count; ++rank) {
        nearest(query, rank) = candidates[rank].second;
      }
    }
  });
  return nearest;
}

}  // namespace sulcus
