#include "nn/layer.hpp"

namespace sulcus::nn {

namespace {

using View = Eigen::Map<RowMajor<float>>;
using Line = Eigen::Map<Eigen::RowVectorXf>;

/// A few outputs from very many inputs. Memory limits its speed, so it goes by matrix-vector products over slices of
/// the inputs that stay in cache.
class Readout final : public Layer {
 public:
  Readout(const Node& node, Index windows)
      : depth_(node.input.length * node.input.width()),
        outputs_(node.output.channels),
        slices_(divide_up(depth_, 2048)),
        most_windows_(windows) {}

  [[nodiscard]] Needs needs() const override { return {.shared = 1.0 * slices_ * most_windows_ * outputs_}; }

  void forward(const Pass& pass) const override {
    const Index windows = pass.input.windows;
    View sums(pass.shared, slices_ * windows, outputs_);
    share_out(slices_, pass.context, [&](Index slice, Index /*lane*/) {
      const auto weights = columns(pass.weights.weight.data(), outputs_, slice);
      const auto inputs = columns(pass.input.data, windows, slice);
      for (Index window = 0; window < windows; ++window) {
        sums.row((slice * windows) + window).noalias() = inputs.row(window) * weights.transpose();
      }
    });
    View output(pass.output.data, windows, pass.output.width);
    output.rowwise() = Line(pass.weights.bias.data(), output.cols());
    for (Index slice = 0; slice < slices_; ++slice) {
      output.leftCols(outputs_) += sums.middleRows(slice * windows, windows);
    }
  }

  void update(const Pass& pass, std::span<const Index> /*steps*/) const override { forward(pass); }

  void backward(const Pass& pass, const Gradients& gradients) const override {
    const Index windows = pass.input.windows;
    const View output(gradients.output.data, windows, gradients.output.width);
    share_out(slices_, pass.context, [&](Index slice, Index /*lane*/) {
      const auto inputs = columns(pass.input.data, windows, slice);
      auto weight_gradient = columns(gradients.weights.weight.data(), outputs_, slice);
      for (Index channel = 0; channel < outputs_; ++channel) {
        weight_gradient.row(channel).noalias() = output.col(channel).transpose() * inputs;
      }
      if (gradients.input.data != nullptr) {
        const auto weights = columns(pass.weights.weight.data(), outputs_, slice);
        auto input_gradient = columns(gradients.input.data, windows, slice);
        for (Index window = 0; window < windows; ++window) {
          input_gradient.row(window).noalias() = output.row(window).head(outputs_) * weights;
        }
      }
    });
    Line bias_gradient(gradients.weights.bias.data(), output.cols());
    bias_gradient.setZero();
    for (Index window = 0; window < windows; ++window) {
      bias_gradient += output.row(window);
    }
  }

 private:
  using Slice = Eigen::Map<RowMajor<float>, Eigen::Unaligned, Eigen::OuterStride<>>;

  [[nodiscard]] Slice columns(float* matrix, Index rows, Index slice) const {
    const Part part(depth_, slices_, slice);
    return {matrix + part.first, rows, part.end - part.first, Eigen::OuterStride<>(depth_)};
  }

  Index depth_;
  Index outputs_;
  Index slices_;
  Index most_windows_;
};

}  // namespace

std::unique_ptr<Layer> make_readout(const Node& node, Index windows) {
  return std::make_unique<Readout>(node, windows);
}

}  // namespace sulcus::nn
