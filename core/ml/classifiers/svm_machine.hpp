#pragma once

#include <span>
#include <vector>

#include "base/context.hpp"
#include "ml/classifiers/svm_kernel.hpp"
#include "ml/training_set.hpp"

namespace sulcus {

/// Rows in order of class.
struct RowsByClass {
  Matrix values;
  /// Where each class starts, and then where the last one ends.
  std::vector<int> starts;

  [[nodiscard]] int classes() const { return static_cast<int>(starts.size()) - 1; }
  [[nodiscard]] int count(int label) const { return starts[label + 1] - starts[label]; }
  [[nodiscard]] auto of(int label) const { return values.middleRows(starts[label], count(label)); }
};

/// A two-class SVM for every pair of classes.
struct SvmMachine {
  /// (row, class): how strongly that row speaks for its own class against this one.
  Matrix strengths;
  /// (a, b), for a before b: the bias in favour of a.
  Matrix biases;
};

/// Machines that share their rows and their kernel.
struct SvmFamily {
  SvmKernel kernel;
  RowsByClass support;
  std::vector<SvmMachine> machines;
};

/// A machine for each of `settings`, which must agree on the kernel. `weights`, unless empty, scale each row's C.
SvmFamily train_svms(const TrainingSet& training, std::span<const Settings> settings, std::span<const double> weights,
                     const Context& context);

/// For each machine, each class's number of duels won, plus less than a third of a vote for its margins.
std::vector<Matrix> score_svms(const SvmFamily& family, const Matrix& rows, const Context& context);

}  // namespace sulcus
