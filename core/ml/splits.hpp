#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"

namespace sulcus {

using Indices = std::vector<int>;

struct Fold {
  Indices train;
  Indices test;
};

/// 0, 1, … count - 1.
Indices indices_below(std::size_t count);

template <class Value>
std::vector<Value> values_at(const std::vector<Value>& values, std::span<const int> indices) {
  std::vector<Value> result;
  result.reserve(indices.size());
  for (const int index : indices) {
    result.push_back(values[index]);
  }
  return result;
}

/// For each number from 0 to the highest, where it stands in `numbers`.
std::vector<Indices> places_of_each(std::span<const int> numbers);

/// The same rows, in the same order, as scikit-learn's `train_test_split` with that `random_state`.
Fold hold_out(int count, double test_share, std::uint32_t seed);
/// The same folds as scikit-learn's `StratifiedKFold` with `shuffle=True` and that `random_state`.
std::vector<Fold> stratified_folds(std::span<const int> labels, int folds, std::uint32_t seed);
/// Tests a random share of each class, but trains on at least one of its rows.
Fold split_each_class(std::span<const int> labels, double test_share, Random random);
/// Fold n tests the rows that are assigned n, and trains on all others.
std::vector<Fold> folds_from(std::span<const int> assignment);

}  // namespace sulcus
