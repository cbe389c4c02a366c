#include "ml/classifiers/neighbours.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "kernels/block_product.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

constexpr Index queries_per_block = 32;

using Quartet = Eigen::Map<Eigen::Array4f>;

Index rounded_up(Index count, Index multiple) { return (count + multiple - 1) / multiple * multiple; }

/// The places of the values that might be among the `count` least, if each is off by up to `error`.
std::vector<int> within_reach(const Eigen::Ref<const Eigen::ArrayXf>& values, int count, float error) {
  // Outside this range a float may have overflowed or vanished, so all places stay.
  const bool trusted = error > 1e-30F && error < 1e30F;
  float limit = values.minCoeff();
  if (count > 1 && trusted) {
    std::vector<float> least(count);
    std::partial_sort_copy(values.begin(), values.end(), least.begin(), least.end());
    limit = least.back();
  }
  limit += 2 * error;
  std::vector<int> places;
  for (int place = 0; place < values.size(); ++place) {
    if (values(place) <= limit || !trusted) {
      places.push_back(place);
    }
  }
  return places;
}

/// A matrix of zeros in the layout of the product's kernel.
class BlockMatrix {
 public:
  BlockMatrix(Index rows, Index columns) : values_(Blocks::size(rows, columns)), columns_(columns) {}
  Blocks blocks() { return Blocks::by_rows(values_.data(), columns_); }

 private:
  std::vector<float> values_;
  Index columns_;
};

/// Rules out most rows by Euclidean distances in single precision, which one matrix product gives.
class Sieve {
 public:
  /// Measuring from one of the rows keeps a large common offset out of the rounding.
  explicit Sieve(const Matrix& known)
      : origin_(known.row(0)),
        depth_(rounded_up(known.cols(), Blocks::side)),
        width_(rounded_up(known.rows(), product_columns)),
        storage_(depth_, width_),
        transposed_(storage_.blocks()) {
    BlockMatrix narrow(width_, depth_);
    half_squares_ = narrow_into(narrow.blocks(), known) / 2;
    transpose(narrow.blocks(), transposed_, width_, depth_);
  }
  Sieve(const Sieve&) = delete;
  Sieve& operator=(const Sieve&) = delete;

  /// For each query, the rows that rounding leaves a chance of being among the `count` nearest.
  [[nodiscard]] std::vector<std::vector<int>> candidates(const Eigen::Ref<const Matrix>& queries, int count) const {
    const Index height = rounded_up(queries.rows(), Blocks::side);
    BlockMatrix narrow(height, depth_);
    BlockMatrix products(height, width_);
    const Eigen::ArrayXf squares = narrow_into(narrow.blocks(), queries);
    multiply(narrow.blocks(), transposed_, products.blocks(), {.rows = height, .depth = depth_, .columns = width_});

    const float rounding = static_cast<float>(depth_ + 4) * std::numeric_limits<float>::epsilon();
    const float widest = half_squares_.maxCoeff();
    std::vector<std::vector<int>> kept(queries.rows());
    Eigen::ArrayXf farness(width_);
    const Blocks found = products.blocks();
    for (Index query = 0; query < queries.rows(); ++query) {
      for (Index row = 0; row < width_; row += Blocks::side) {
        farness.segment<Blocks::side>(row) = Quartet(found.at(query, row));
      }
      auto values = farness.head(half_squares_.size());
      values = half_squares_ - values;
      kept[query] = within_reach(values, count, rounding * ((4 * widest) + squares(query)));
    }
    return kept;
  }

 private:
  /// Gives each row's sum of squares.
  [[nodiscard]] Eigen::ArrayXf narrow_into(Blocks blocks, const Eigen::Ref<const Matrix>& rows) const {
    Eigen::ArrayXf squares(rows.rows());
    Eigen::ArrayXf narrow = Eigen::ArrayXf::Zero(depth_);
    for (Index row = 0; row < rows.rows(); ++row) {
      narrow.head(rows.cols()) = (rows.row(row) - origin_).transpose().cast<float>();
      squares(row) = narrow.square().sum();
      for (Index column = 0; column < depth_; column += Blocks::side) {
        Quartet(blocks.at(row, column)) = narrow.segment<Blocks::side>(column);
      }
    }
    return squares;
  }

  Eigen::RowVectorXd origin_;
  Index depth_;
  Index width_;
  BlockMatrix storage_;
  Blocks transposed_;
  Eigen::ArrayXf half_squares_;
};

}  // namespace

RowMajor<int> nearest_neighbours(const Matrix& known, const Matrix& queries, int count, int power,
                                 const Context& context) {
  std::optional<Sieve> sieve;
  if (power == 2) {
    sieve.emplace(known);
  }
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
