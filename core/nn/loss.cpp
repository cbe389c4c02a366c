#include "nn/loss.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "kernels/exponential.hpp"
#include "kernels/sums.hpp"

namespace sulcus::nn {

namespace {

// Each of these returns one row's loss, and replaces its logits by probabilities.

double sigmoid_row(std::span<float> logits, const float* target) {
  double loss = 0;
  for (float& logit : logits) {
    const float small = std::exp(-std::abs(logit));
    loss += std::max(logit, 0.0F) - (logit * *target++) + std::log1p(small);
    logit = (logit < 0 ? small : 1) / (1 + small);
  }
  return loss;
}

double softmax_row(std::span<float> logits, const float* target) {
  auto row = Eigen::ArrayXf::Map(logits.data(), std::ssize(logits));
  row -= row.maxCoeff();
  const double loss = -(row * Eigen::ArrayXf::Map(target, row.size())).sum();
  // Far smaller shares would make subnormal gradients, which are slow.
  row = row.max(-40.0F);
  exponentiate(logits);
  const double sum = sum_of(logits, std::identity());
  row *= static_cast<float>(1 / sum);
  return loss + std::log(sum);
}

}  // namespace

double loss_and_gradient(Loss loss, Eigen::Ref<RowMajor<float>> logits, std::span<const float> targets) {
  const Eigen::Map<const RowMajor<float>> wanted(targets.data(), logits.rows(), logits.cols());
  const bool binary = loss == Loss::binary_cross_entropy;
  const Index left_out = (wanted.col(0).array() < 0).count();
  const Index terms = std::max<Index>((logits.rows() - left_out) * (binary ? logits.cols() : 1), 1);
  double sum = 0;
  for (Index row = 0; row < logits.rows(); ++row) {
    if (wanted(row, 0) < 0) {
      logits.row(row).setZero();
      continue;
    }
    const std::span values(&logits(row, 0), logits.cols());
    sum += (binary ? sigmoid_row : softmax_row)(values, wanted.row(row).data());
    logits.row(row) = (logits.row(row) - wanted.row(row)) / static_cast<float>(terms);
  }
  return sum / terms;
}

}  // namespace sulcus::nn
