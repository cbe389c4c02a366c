#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "base/matrix.hpp"
#include "ml/training_set.hpp"

// What the classifiers and transforms have in common.
namespace sulcus {

/// Throws unless there are rows and columns, all finite.
void require_learnable(const TrainingSet& training);
/// Throws unless the rows are finite, and as wide as those that the model learned from.
void require_scorable(const Features& rows, Index columns);
/// Throws unless what a saved model must satisfy holds.
void require_intact(bool holds);

inline constexpr Index any_size = -1;
inline constexpr int most_classes = 100'000;
/// A saved matrix that has this shape, is not empty, and is finite.
Matrix saved_matrix(const Tensors& tensors, const std::string& name, Index rows = any_size, Index columns = any_size);
/// A saved list, all of whose values lie in [low, high].
std::vector<int> saved_integers(const Tensors& tensors, const std::string& name, int low, int high);
int saved_integer(const Tensors& tensors, const std::string& name, int low, int high);
Tensor integer_tensor(Index value);

std::vector<int> class_counts(const TrainingSet& training);
/// The classes that have rows.
std::vector<int> present_classes(const TrainingSet& training);
/// The column of a row's highest score, and of equals the first.
int best_class(const Matrix& scores, Index row);

/// Stands for the logarithm of zero, and stays finite.
inline constexpr double impossible = -1e300;
/// Turns each row of logarithms, known up to a constant, into probabilities.
void softmax_rows(Matrix& logits);

/// Calls `body(first, count)` for consecutive blocks of rows, in parallel.
template <class Body>
void for_row_blocks(Index rows, Index block, const Context& context, const Body& body) {
  context.parallel_for((rows + block - 1) / block,
                       [&](Index index) { body(index * block, std::min(block, rows - (index * block))); });
}

}  // namespace sulcus
