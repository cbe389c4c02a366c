#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "kernels/linear_algebra.hpp"
#include "ml/classifier.hpp"

namespace sulcus {

/// Scores each class by a weighted sum of the features, and normalises those sums as logits.
class LinearModel : public Model {
 public:
  /// Logarithms keep confident rows apart, where probabilities would all round to 1.
  enum class Output : std::uint8_t { probabilities, log_probabilities };

  /// A row for each class: its weights, then its intercept.
  explicit LinearModel(Matrix weights, Output output = Output::log_probabilities)
      : weights_(std::move(weights)), output_(output) {}

  [[nodiscard]] Matrix scores(const Features& rows, const Context& context) const override;
  [[nodiscard]] Tensors save() const override;

 private:
  Matrix weights_;
  Output output_;
};

std::unique_ptr<Model> load_linear_model(const Tensors& tensors, const Settings& settings);

/// Puts `intercepts` after `weights`, and rules out the classes that have no training rows.
Matrix with_intercepts(const Matrix& weights, const Vector& intercepts, const TrainingSet& training);

/// Makes each row of logits the logarithms of probabilities.
void log_softmax_rows(Matrix& logits);

/// A column for each class: 1 in its rows and 0 in the others, less its share of the rows.
Matrix class_targets(const TrainingSet& training);

/// X with (I + K)·X = B, for a Gram matrix K.
Matrix solve_plus_identity(Matrix gram_matrix, Matrix b);
/// X with (I + ZᵀZ)·X = B, through whichever side of Z is shorter.
Matrix solve_ridge(const Matrix& z, const Matrix& b, const Context& context);

/// Least squares gives outputs from about 0 to 1. Times this they serve as logits, though not as calibrated ones.
inline constexpr double logits_per_target = 10;

}  // namespace sulcus
