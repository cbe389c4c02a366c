#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "base/matrix.hpp"
#include "base/random.hpp"
#include "data/header.hpp"

namespace sulcus {

/// For each channel, the rows of those next to it.
using Neighbours = std::vector<std::vector<Index>>;

/// Channels are neighbours if they lie about as close as either's nearest one, and within a 10-20 step or so.
Neighbours find_neighbours(std::span<const Channel> channels);

struct Comparison {
  /// A row for each observation, with its values by channel and then by time.
  Matrix observations;
  /// Where set, this many first rows are compared with the rest. Otherwise the rows are differences, compared with 0.
  std::optional<Index> first_group;
  Neighbours neighbours;
};

struct Cluster {
  /// Columns of the observations.
  std::vector<Index> cells;
  /// The sum of their t.
  double mass = 0;
  double p = 1;
};

struct ClusterResult {
  Vector t;
  /// The heaviest first.
  std::vector<Cluster> clusters;
};

/// Maris and Oostenveld's two-sided test. Adjacent cells of one sign whose t passes p = 0.05 form a cluster, which is
/// weighed against the heaviest cluster of each random relabelling.
ClusterResult test_clusters(const Comparison& comparison, int permutations, const Random& random,
                            const Context& context);

}  // namespace sulcus
