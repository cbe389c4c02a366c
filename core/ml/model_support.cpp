#include "ml/model_support.hpp"

#include <cmath>

#include "base/text.hpp"
#include "kernels/exponential.hpp"

namespace sulcus {
namespace {

void require_finite(const Matrix& values) {
  if (!std::isfinite(values.sum())) {
    throw Error(ErrorCode::numeric,
                "Some features are not finite numbers. Look for missing samples in the recordings.");
  }
}

}  // namespace

void require_learnable(const TrainingSet& training) {
  if (training.values().size() == 0) {
    throw Error(ErrorCode::mismatch, "There are no training rows, or no features, to learn from.");
  }
  require_finite(training.values());
}

void require_scorable(const Features& rows, Index columns) {
  if (rows.values.cols() != columns) {
    throw Error(ErrorCode::mismatch, concat("The model learned from ", counted(columns, "feature"),
                                            ", but these rows have ", rows.values.cols(), "."));
  }
  require_finite(rows.values);
}

void require_intact(bool holds) {
  if (!holds) {
    throw Error(ErrorCode::bad_file, "The saved model is damaged: its arrays don't fit together.");
  }
}

Matrix saved_matrix(const Tensors& tensors, const std::string& name, Index rows, Index columns) {
  Matrix matrix = as_matrix(tensor_named(tensors, name));
  require_intact(matrix.size() > 0 && (rows == any_size || matrix.rows() == rows) &&
                 (columns == any_size || matrix.cols() == columns) && std::isfinite(matrix.sum()));
  return matrix;
}

std::vector<int> saved_integers(const Tensors& tensors, const std::string& name, int low, int high) {
  const auto values = tensor_named(tensors, name).values<int>();
  require_intact(std::ranges::all_of(values, [&](int value) { return low <= value && value <= high; }));
  return {values.begin(), values.end()};
}

int saved_integer(const Tensors& tensors, const std::string& name, int low, int high) {
  const std::vector<int> values = saved_integers(tensors, name, low, high);
  require_intact(values.size() == 1);
  return values.front();
}

Tensor integer_tensor(Index value) { return Tensor::of(std::vector{static_cast<int>(value)}); }

std::vector<int> class_counts(const TrainingSet& training) {
  std::vector<int> counts(training.classes());
  for (const int label : training.labels()) {
    ++counts[label];
  }
  return counts;
}

std::vector<int> present_classes(const TrainingSet& training) {
  const std::vector<int> counts = class_counts(training);
  std::vector<int> present;
  for (int label = 0; label < training.classes(); ++label) {
    if (counts[label] > 0) {
      present.push_back(label);
    }
  }
  return present;
}

int best_class(const Matrix& scores, Index row) {
  const auto values = row_span(scores, row);
  return static_cast<int>(std::ranges::max_element(values) - values.begin());
}

void softmax_rows(Matrix& logits) {
  const Vector highest = logits.rowwise().maxCoeff();
  logits.colwise() -= highest;
  exponentiate(logits);
  const Vector sums = logits.rowwise().sum();
  logits.array().colwise() /= sums.array();
}

}  // namespace sulcus
