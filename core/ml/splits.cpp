#include "ml/splits.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>

namespace sulcus {
namespace {

/// NumPy's legacy `RandomState.shuffle`, which draws each place by masking and rejecting.
void numpy_shuffle(Indices& values, std::mt19937& engine) {
  for (auto last = static_cast<std::uint32_t>(values.size()); last-- > 1;) {
    const std::uint32_t mask = std::bit_ceil(last + 1) - 1;
    std::uint32_t place = engine() & mask;
    while (place > last) {
      place = engine() & mask;
    }
    std::swap(values[last], values[place]);
  }
}

std::vector<Indices> classes_by_appearance(std::span<const int> labels) {
  std::vector<Indices> classes = places_of_each(labels);
  std::erase_if(classes, [](const Indices& rows) { return rows.empty(); });
  std::ranges::sort(classes);
  return classes;
}

}  // namespace

Indices indices_below(std::size_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

std::vector<Indices> places_of_each(std::span<const int> numbers) {
  std::vector<Indices> places(numbers.empty() ? 0 : std::ranges::max(numbers) + 1);
  for (int place = 0; place < std::ssize(numbers); ++place) {
    places[numbers[place]].push_back(place);
  }
  return places;
}

Fold hold_out(int count, double test_share, std::uint32_t seed) {
  std::mt19937 engine(seed);
  Indices order = indices_below(count);
  numpy_shuffle(order, engine);
  const auto cut = order.begin() + static_cast<int>(std::ceil(test_share * count));
  return {.train = {cut, order.end()}, .test = {order.begin(), cut}};
}

std::vector<Fold> stratified_folds(std::span<const int> labels, int folds, std::uint32_t seed) {
  std::mt19937 engine(seed);
  Indices assignment(labels.size());
  int dealt = 0;
  for (const Indices& rows : classes_by_appearance(labels)) {
    Indices share(rows.size());
    std::ranges::generate(share, [&] { return dealt++ % folds; });
    std::ranges::sort(share);
    numpy_shuffle(share, engine);
    for (std::size_t place = 0; place < rows.size(); ++place) {
      assignment[rows[place]] = share[place];
    }
  }
  return folds_from(assignment);
}

Fold split_each_class(std::span<const int> labels, double test_share, Random random) {
  Fold fold;
  for (Indices& rows : classes_by_appearance(labels)) {
    random.shuffle(rows);
    const int count = static_cast<int>(rows.size());
    const int tested = std::min(std::max(static_cast<int>(std::lround(test_share * count)), 1), count - 1);
    fold.test.insert(fold.test.end(), rows.begin(), rows.begin() + tested);
    fold.train.insert(fold.train.end(), rows.begin() + tested, rows.end());
  }
  std::ranges::sort(fold.train);
  std::ranges::sort(fold.test);
  return fold;
}

std::vector<Fold> folds_from(std::span<const int> assignment) {
  std::vector<Fold> folds(assignment.empty() ? 0 : std::ranges::max(assignment) + 1);
  for (int fold = 0; fold < std::ssize(folds); ++fold) {
    for (int row = 0; row < std::ssize(assignment); ++row) {
      (assignment[row] == fold ? folds[fold].test : folds[fold].train).push_back(row);
    }
  }
  return folds;
}

}  // namespace sulcus
