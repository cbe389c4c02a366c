#include "dsp/cluster_test.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "dsp/student.hpp"
#include "kernels/linear_algebra.hpp"

namespace sulcus {
namespace {

constexpr Index permutations_per_task = 25;

/// Student's t of each cell under any labelling, from the observations' sum with a sign for each.
class Statistic {
 public:
  explicit Statistic(const Comparison& comparison)
      : count_(comparison.observations.rows()),
        first_group_(comparison.first_group),
        sums_(comparison.observations.colwise().sum()),
        squares_(comparison.observations.colwise().squaredNorm()) {}

  [[nodiscard]] int degrees_of_freedom() const { return static_cast<int>(count_) - (first_group_ ? 2 : 1); }

  /// Zero where nothing varies.
  [[nodiscard]] Vector of(const Eigen::ArrayXd& signed_sums) const {
    Eigen::ArrayXd effect = signed_sums / count_;
    Eigen::ArrayXd scatter = (squares_ - (signed_sums * effect)) / count_;
    if (first_group_) {
      const double first_count = *first_group_;
      const double second_count = count_ - first_count;
      const Eigen::ArrayXd first = (sums_ - signed_sums) / 2 / first_count;
      const Eigen::ArrayXd second = (sums_ + signed_sums) / 2 / second_count;
      effect = second - first;
      scatter = (squares_ - (first.square() * first_count) - (second.square() * second_count)) *
                ((1 / first_count) + (1 / second_count));
    }
    return (scatter > 0).select(effect / (scatter / degrees_of_freedom()).sqrt(), 0);
  }

 private:
  Index count_;
  std::optional<Index> first_group_;
  Eigen::ArrayXd sums_;
  Eigen::ArrayXd squares_;
};

std::vector<Cluster> find_clusters(Vector t, double threshold, const Neighbours& neighbours) {
  const Index times = t.size() / std::ssize(neighbours);
  std::vector<Cluster> clusters;
  for (Index seed = 0; seed < t.size(); ++seed) {
    if (std::abs(t[seed]) <= threshold) {
      continue;
    }
    const double sign = std::copysign(1.0, t[seed]);
    Cluster& cluster = clusters.emplace_back();
    const auto take = [&](Index cell) {
      if (sign * t[cell] > threshold) {
        cluster.mass += std::exchange(t[cell], 0);
        cluster.cells.push_back(cell);
      }
    };
    take(seed);
    std::size_t visited = 0;
    while (visited < cluster.cells.size()) {
      const Index reached = cluster.cells[visited++];
      const Index channel = reached / times;
      const Index time = reached % times;
      take((channel * times) + std::max<Index>(time - 1, 0));
      take((channel * times) + std::min(time + 1, times - 1));
      for (const Index neighbour : neighbours[channel]) {
        take((neighbour * times) + time);
      }
    }
  }
  std::ranges::stable_sort(clusters, std::greater(), [](const Cluster& cluster) { return std::abs(cluster.mass); });
  return clusters;
}

void relabel(std::span<double> signs, bool two_groups, Random random) {
  if (two_groups) {
    random.shuffle(signs);
  } else {
    std::ranges::generate(signs, [&] { return random.below(2) == 0 ? -1 : 1; });
  }
}

}  // namespace

Neighbours find_neighbours(std::span<const Channel> channels) {
  constexpr double widest_angle = std::numbers::pi / 4;
  constexpr double leeway = 1.6;
  const Index count = std::ssize(channels);
  const Matrix angles = Matrix::NullaryExpr(count, count, [&](Index first, Index second) {
    const auto& from = channels[first].position;
    const auto& to = channels[second].position;
    return first != second && from && to
               ? std::acos(std::clamp(std::inner_product(from->begin(), from->end(), to->begin(), 0.0), -1.0, 1.0))
               : std::numbers::pi;
  });
  const Vector nearest = angles.rowwise().minCoeff();
  Neighbours neighbours(count);
  for (Index first = 0; first < count; ++first) {
    for (Index second = 0; second < count; ++second) {
      if (angles(first, second) < std::min(leeway * std::max(nearest[first], nearest[second]), +widest_angle)) {
        neighbours[first].push_back(second);
      }
    }
  }
  return neighbours;
}

ClusterResult test_clusters(const Comparison& comparison, int permutations, const Random& random,
                            const Context& context) {
  const Statistic statistic(comparison);
  const double threshold = critical_t(statistic.degrees_of_freedom());
  Matrix true_signs = Matrix::Ones(1, comparison.observations.rows());
  true_signs.leftCols(comparison.first_group.value_or(0)).setConstant(-1);
  ClusterResult result{.t = statistic.of(product(true_signs, comparison.observations).row(0))};
  result.clusters = find_clusters(result.t, threshold, comparison.neighbours);

  std::vector<double> heaviest(permutations);
  context.parallel_for((permutations + permutations_per_task - 1) / permutations_per_task, [&](Index task) {
    const Index first = task * permutations_per_task;
    Matrix signs = true_signs.replicate(std::min(permutations_per_task, permutations - first), 1);
    for (Index row = 0; row < signs.rows(); ++row) {
      relabel(row_span(signs, row), comparison.first_group.has_value(), random.fork(first + row));
    }
    const Matrix signed_sums = product(signs, comparison.observations);
    for (Index row = 0; row < signs.rows(); ++row) {
      const auto clusters = find_clusters(statistic.of(signed_sums.row(row)), threshold, comparison.neighbours);
      heaviest[first + row] = clusters.empty() ? 0 : std::abs(clusters.front().mass);
    }
  });
  for (Cluster& cluster : result.clusters) {
    // A relabelling that repeats the true one must count, whatever its rounding.
    const double least = std::abs(cluster.mass) * (1 - 1e-9);
    cluster.p =
        (1.0 + std::ranges::count_if(heaviest, [&](double mass) { return mass >= least; })) / (1 + permutations);
  }
  return result;
}

}  // namespace sulcus
