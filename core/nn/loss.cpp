#include "nn/loss.hpp"

#include <algorithm>
#include <cmath>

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
  const Index count = std::ssize(logits);
  auto row = Eigen::ArrayXf::Map(logits.data(), count);
  row -= row.maxCoeff();
  double loss = 0;
  for (const float logit : logits) {
    loss -= logit * *target++;
  }
  float sum = 0;
  for (float& logit : logits) {
    // Far smaller shares would make subnormal gradients, which are slow.
    logit = std::exp(std::max(logit, -40.0F));
    sum += logit;
  }
  row /= sum;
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
