#include "ml/classifiers/svm_machine.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "base/text.hpp"
#include "kernels/rows_at.hpp"
#include "ml/classifiers/svm_solver.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

/// Two classes' kernel matrix is held whole, and at this size takes 576 MB.
constexpr Index most_rows_in_a_pair = 12'000;

struct Goal {
  double c = 0;
  double tolerance = 0;
  std::size_t machine = 0;
};

/// In order of C, and then from loose to tight, so that one run of the solver passes through all tolerances.
std::vector<Goal> goals_of(std::span<const Settings> settings) {
  std::vector<Goal> goals;
  for (const Settings& one : settings) {
    goals.push_back({.c = one.number("C"), .tolerance = one.number("tolerance"), .machine = goals.size()});
  }
  std::ranges::sort(goals, {}, [](const Goal& goal) { return std::pair(goal.c, -goal.tolerance); });
  return goals;
}

RowMajor<float> kernel_matrix(const SvmKernel& kernel, const MatrixView& a, const MatrixView& b,
                              const Context& context) {
  RowMajor<float> values(a.rows(), b.rows());
  for_row_blocks(a.rows(), 256, context, [&](Index first, Index count) {
    values.middleRows(first, count) = kernel.between(a.middleRows(first, count), b).cast<float>();
  });
  if (!std::isfinite(values.sum())) {
    throw Error(ErrorCode::numeric, "The features are too large for the SVM's kernel. Scale them.");
  }
  return values;
}

void require_room(std::vector<int> counts) {
  std::ranges::sort(counts, std::greater());
  if (const Index rows = counts[0] + (counts.size() > 1 ? counts[1] : 0); rows > most_rows_in_a_pair) {
    throw Error(ErrorCode::limit, concat("The SVM takes up to ", most_rows_in_a_pair, " rows in any two classes, and ",
                                         "here are ", rows, ". Logistic regression takes any number."));
  }
}

RowMajor<float> joined_kernel(const RowMajor<float>& within_a, const RowMajor<float>& within_b,
                              const Eigen::Ref<const RowMajor<float>>& b_with_a) {
  const Index count_a = within_a.rows();
  const Index count_b = within_b.rows();
  const Index order = count_a + count_b;
  RowMajor<float> kernel(order, order + (order % 2));
  kernel.rightCols(order % 2).setZero();
  kernel.topLeftCorner(count_a, count_a) = within_a;
  kernel.block(count_a, count_a, count_b, count_b) = within_b;
  kernel.bottomLeftCorner(count_b, count_a) = b_with_a;
  kernel.block(0, count_a, count_a, count_b) = b_with_a.transpose();
  return kernel;
}

/// Fills in what concerns classes a and b in each machine.
void train_pair(SvmFamily& family, int a, int b, const RowMajor<float>& kernel, const Vector& weights,
                const std::vector<Goal>& goals) {
  const RowsByClass& rows = family.support;
  const Index count_a = rows.count(a);
  const Index count_b = rows.count(b);
  Vector limits(count_a + count_b);
  limits << weights.segment(rows.starts[a], count_a), weights.segment(rows.starts[b], count_b);

  std::optional<SvmSolver> solver;
  double c = 0;
  for (const Goal& goal : goals) {
    if (goal.c != c) {
      c = goal.c;
      solver.emplace(kernel, count_a, c * limits);
    }
    solver->converge(goal.tolerance);
    SvmMachine& machine = family.machines[goal.machine];
    machine.strengths.col(b).segment(rows.starts[a], count_a) = solver->coefficients().head(count_a);
    machine.strengths.col(a).segment(rows.starts[b], count_b) = -solver->coefficients().tail(count_b);
    machine.biases(a, b) = solver->bias();
  }
}

/// Trains class a against each later one. `within` has each class's kernel matrix.
void train_against_later(SvmFamily& family, int a, const std::vector<RowMajor<float>>& within, const Vector& weights,
                         const std::vector<Goal>& goals, const Context& context) {
  // Small classes share one product.
  constexpr int rows_at_once = 256;
  const RowsByClass& rows = family.support;
  for (int first = a + 1, end = 0; first < rows.classes() && rows.count(a) > 0; first = end) {
    const int start = rows.starts[first];
    end = first + 1;
    while (end < rows.classes() && rows.starts[end + 1] - start <= rows_at_once) {
      ++end;
    }
    const RowMajor<float> across =
        kernel_matrix(family.kernel, rows.values.middleRows(start, rows.starts[end] - start), rows.of(a), context);
    for (int b = first; b < end; ++b) {
      if (rows.count(b) > 0) {
        const auto b_with_a = across.middleRows(rows.starts[b] - start, rows.count(b));
        train_pair(family, a, b, joined_kernel(within[a], within[b], b_with_a), weights, goals);
      }
    }
  }
}

/// Keeps only the rows that some machine leans on, and each class's first, which shows that it had rows.
void drop_idle_rows(SvmFamily& family) {
  RowsByClass& support = family.support;
  std::vector<int> kept;
  std::vector<int> starts{0};
  for (int label = 0; label < support.classes(); ++label) {
    for (int row = support.starts[label]; row < support.starts[label + 1]; ++row) {
      const auto leans = [&](const SvmMachine& machine) { return machine.strengths.row(row).sum() > 0; };
      if (row == support.starts[label] || std::ranges::any_of(family.machines, leans)) {
        kept.push_back(row);
      }
    }
    starts.push_back(static_cast<int>(kept.size()));
  }
  support = {.values = rows_at(support.values, kept), .starts = std::move(starts)};
  for (SvmMachine& machine : family.machines) {
    machine.strengths = rows_at(machine.strengths, kept);
  }
}

/// `likeness` is the kernel of each support vector with each row to be scored.
Matrix hold_duels(const SvmMachine& machine, const RowsByClass& support, const Matrix& likeness) {
  const int classes = support.classes();
  // For each class, its pull on each row (a column) against each other class.
  std::vector<Matrix> pulls(classes);
  Matrix votes = Matrix::Zero(classes, likeness.cols());
  Matrix margins = votes;
  Eigen::RowVectorXd margin;
  for (int b = 0; b < classes; ++b) {
    if (support.count(b) == 0) {
      votes.row(b).setConstant(-1);
      continue;
    }
    pulls[b] = product_atb(machine.strengths.middleRows(support.starts[b], support.count(b)),
                           likeness.middleRows(support.starts[b], support.count(b)));
    for (int a = 0; a < b; ++a) {
      if (support.count(a) > 0) {
        margin = (pulls[a].row(b) - pulls[b].row(a)).array() + machine.biases(a, b);
        margins.row(a) += margin;
        margins.row(b) -= margin;
        votes.row(a).array() += (margin.array() > 0).cast<double>();
        votes.row(b).array() += (margin.array() <= 0).cast<double>();
      }
    }
  }
  Matrix scores = (votes.array() + (margins.array() / (3 * (margins.array().abs() + 1)))).transpose();
  // A tie in votes goes to the first class, as in scikit-learn, so no other may outscore it.
  const Matrix votes_by_row = votes.transpose();
  for (Index row = 0; row < scores.rows(); ++row) {
    const double winning = scores(row, best_class(votes_by_row, row));
    scores.row(row) = scores.row(row).cwiseMin(winning);
  }
  return scores;
}

}  // namespace

SvmFamily train_svms(const TrainingSet& training, std::span<const Settings> settings, std::span<const double> weights,
                     const Context& context) {
  require_learnable(training);
  const int classes = training.classes();
  const std::vector<int> counts = class_counts(training);
  require_room(counts);
  std::vector<int> order(training.labels().size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int row) { return training.labels()[row]; });
  Vector sorted_weights(order.size());
  std::ranges::transform(order, sorted_weights.begin(), [&](int row) { return weights.empty() ? 1 : weights[row]; });

  SvmFamily family{.kernel = SvmKernel(settings.front(), SvmKernel::gamma_for(settings.front(), training.values())),
                   .support = {.values = rows_at(training.values(), order), .starts = std::vector(classes + 1, 0)}};
  std::partial_sum(counts.begin(), counts.end(), family.support.starts.begin() + 1);
  family.machines.assign(settings.size(), {.strengths = Matrix::Zero(std::ssize(order), classes),
                                           .biases = Matrix::Zero(classes, classes)});

  std::vector<RowMajor<float>> within(classes);
  context.parallel_for(classes, [&](int label) {
    within[label] = kernel_matrix(family.kernel, family.support.of(label), family.support.of(label), context);
  });
  const std::vector<Goal> goals = goals_of(settings);
  context.parallel_for(classes, [&](int a) { train_against_later(family, a, within, sorted_weights, goals, context); });
  drop_idle_rows(family);
  return family;
}

std::vector<Matrix> score_svms(const SvmFamily& family, const Matrix& rows, const Context& context) {
  std::vector<Matrix> scores(family.machines.size(), Matrix(rows.rows(), family.support.classes()));
  for_row_blocks(rows.rows(), 64, context, [&](Index first, Index count) {
    const Matrix likeness = family.kernel.between(family.support.values, rows.middleRows(first, count));
    context.parallel_for(std::ssize(scores), [&](Index machine) {
      scores[machine].middleRows(first, count) = hold_duels(family.machines[machine], family.support, likeness);
    });
  });
  return scores;
}

}  // namespace sulcus
