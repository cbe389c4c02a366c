#include "ml/classifiers/neighbours.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "kernels/float_product.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

constexpr Index queries_per_block = 64;

/// Rules out most rows by Euclidean distances in single precision, which one matrix product gives.
class Sieve {
 public:
  /// Measuring from one of the rows keeps a large common offset out of the rounding.
  explicit Sieve(const Matrix& known)
      : origin_(known.row(0)), known_(narrowed(known)), half_squares_(known_.rowwise().squaredNorm() / 2) {}

  /// For each query, the rows that rounding leaves a chance of being among the `count` nearest.
  [[nodiscard]] std::vector<std::vector<int>> candidates(const Matrix& queries, int count) const {
    const Signals narrow = narrowed(queries);
    Signals farness(narrow.rows(), known_.rows());
    float_product_abt(narrow, known_, farness);
    farness = (-farness).rowwise() + half_squares_;

    const float rounding = static_cast<float>(known_.cols() + 4) * std::numeric_limits<float>::epsilon();
    const float widest = half_squares_.maxCoeff();
    std::vector<std::vector<int>> kept(queries.rows());
    std::vector<float> least(count);
    for (Index query = 0; query < queries.rows(); ++query) {
      const auto values = row_span(farness, query);
      std::ranges::partial_sort_copy(values, least);
      const float error = rounding * ((4 * widest) + narrow.row(query).squaredNorm());
      // Outside this range a float may have overflowed or vanished, so all rows stay.
      const bool trusted = error > 1e-30F && error < 1e30F;
      const float limit = least.back() + (2 * error);
      for (int row = 0; row < known_.rows(); ++row) {
        if (values[row] <= limit || !trusted) {
          kept[query].push_back(row);
        }
      }
    }
    return kept;
  }

 private:
  [[nodiscard]] Signals narrowed(const Matrix& rows) const {
    Signals result(rows.rows(), rows.cols());
    for (Index row = 0; row < rows.rows(); ++row) {
      result.row(row) = (rows.row(row) - origin_).cast<float>();
    }
    return result;
  }

  Eigen::RowVectorXd origin_;
  Signals known_;
  Eigen::RowVectorXf half_squares_;
};

}  // namespace

RowMajor<int> nearest_neighbours(const Matrix& known, const Matrix& queries, int count, int power,
                                 const Context& context) {
  const std::optional<Sieve> sieve = power == 2 ? std::optional(Sieve(known)) : std::nullopt;
  std::vector<int> all(known.rows());
  std::iota(all.begin(), all.end(), 0);
  RowMajor<int> nearest(queries.rows(), count);
  for_row_blocks(queries.rows(), queries_per_block, context, [&](Index first, Index size) {
    const auto sieved =
        sieve ? sieve->candidates(queries.middleRows(first, size), count) : std::vector<std::vector<int>>();
    std::vector<std::pair<double, int>> measured;
    for (Index query = first; query < first + size; ++query) {
      measured.clear();
      for (const int row : sieve ? sieved[query - first] : all) {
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
