#include "ml/classifiers/neighbours.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "kernels/short_distances.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

constexpr Index queries_per_block = 4 * ShortPoints::group;

/// Rules out most rows by the Euclidean distances between copies that are rounded to a grid.
class Sieve {
 public:
  Sieve(const Matrix& known, const Matrix& queries, const Context& context)
      : known_(known.rows(), known.cols()),
        queries_(queries.rows(), queries.cols()),
        rows_(known.rows()),
        error_(std::sqrt(known.cols()) + 1) {
    // Measuring from one of the rows keeps a large common offset out of the rounding.
    const auto row_at = [&](Index index) { return index < rows_ ? known.row(index) : queries.row(index - rows_); };
    Vector lengths(rows_ + queries.rows());
    for_row_blocks(lengths.size(), 64, context, [&](Index first, Index count) {
      for (Index index = first; index < first + count; ++index) {
        lengths[index] = (row_at(index) - known.row(0)).squaredNorm();
      }
    });
    // Where the squares overflow or vanish, all points fall together, and none is ruled out.
    const double widest = lengths.maxCoeff();
    if (widest < 1e-200 || widest > 1e200 || error_ >= ShortPoints::reach) {
      return;
    }
    const double scale = (ShortPoints::reach - error_) / std::sqrt(widest);
    for_row_blocks(lengths.size(), 64, context, [&](Index first, Index count) {
      for (Index index = first; index < first + count; ++index) {
        const bool is_known = index < rows_;
        const Index row = is_known ? index : index - rows_;
        (is_known ? known_ : queries_).set(row, row_span(is_known ? known : queries, row), row_span(known, 0), scale);
      }
    });
  }

  /// The rows that rounding leaves a chance of being among a query's `count` nearest. Ask for a group's queries in
  /// order, with the same `squares`.
  void candidates(Index query, int count, RowMajor<int>& squares, std::vector<int>& rows) const {
    if (query % ShortPoints::group == 0) {
      known_.measure_from(queries_, query, squares);
    }
    const auto values = squares.row(query % ShortPoints::group).head(rows_);
    rows.assign(count, values.minCoeff());
    if (count > 1) {
      std::partial_sort_copy(values.begin(), values.end(), rows.begin(), rows.end());
    }
    const double farthest = std::min(std::sqrt(rows.back()) + (2 * error_), 2 * ShortPoints::reach);
    const auto limit = static_cast<int>(farthest * farthest);
    rows.clear();
    constexpr Index stride = 16;
    for (Index first = 0; first < rows_; first += stride) {
      if (first + stride <= rows_ && values.segment<stride>(first).minCoeff() > limit) {
        continue;
      }
      for (Index row = first; row < std::min(first + stride, rows_); ++row) {
        if (values[row] <= limit) {
          rows.push_back(static_cast<int>(row));
        }
      }
    }
  }

 private:
  ShortPoints known_;
  ShortPoints queries_;
  Index rows_;
  /// Rounding both ends changes a distance by less than this.
  double error_;
};

}  // namespace

RowMajor<int> nearest_neighbours(const Matrix& known, const Matrix& queries, int count, int power,
                                 const Context& context) {
  std::optional<Sieve> sieve;
  if (power == 2) {
    sieve.emplace(known, queries, context);
  }
  RowMajor<int> nearest(queries.rows(), count);
  for_row_blocks(queries.rows(), queries_per_block, context, [&](Index first, Index size) {
    std::vector<int> rows(known.rows());
    std::iota(rows.begin(), rows.end(), 0);
    RowMajor<int> squares;
    std::vector<std::pair<double, int>> measured;
    for (Index query = first; query < first + size; ++query) {
      if (sieve) {
        sieve->candidates(query, count, squares, rows);
      }
      measured.clear();
      for (const int row : rows) {
        const auto difference = known.row(row) - queries.row(query);
        measured.emplace_back(power == 1 ? difference.cwiseAbs().sum() : difference.squaredNorm(), row);
      }
      std::partial_sort(measured.begin(), measured.begin() + count, measured.end());
      for (int rank = 0; rank < count; ++rank) {
        nearest(query, rank) = measured[rank].second;
      }
    }
  });
  return nearest;
}

}  // namespace sulcus
