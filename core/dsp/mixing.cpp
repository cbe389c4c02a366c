#include "dsp/mixing.hpp"

#include <algorithm>

#include "kernels/float_product.hpp"

namespace sulcus {
namespace {

constexpr Index block_length = 512;

}  // namespace

Signals mixed(const Signals& samples, const Matrix& weights, std::span<const Index> rows, const Context& context) {
  const Signals narrow = weights.cast<float>();
  Signals result(weights.rows(), samples.cols());
  context.parallel_for((samples.cols() + block_length - 1) / block_length, [&](Index block) {
    const Index first = block * block_length;
    Signals chosen(std::ssize(rows), std::min(block_length, samples.cols() - first));
    for (Index index = 0; index < chosen.rows(); ++index) {
      chosen.row(index) = samples.row(rows[index]).segment(first, chosen.cols());
    }
    float_product(narrow, chosen, result.middleCols(first, chosen.cols()));
  });
  return result;
}

void mix_channels(Recording& recording, const Matrix& weights, std::span<const Index> sources,
                  std::span<const Index> targets, const Context& context) {
  std::vector<Channel>& channels = recording.header.channels;
  const Signals samples = mixed(recording.samples, weights, sources, context);
  const Vector offsets =
      Vector::NullaryExpr(std::ssize(sources), [&](Index index) { return channels[sources[index]].offset; });
  for (Index index = 0; index < std::ssize(targets); ++index) {
    recording.samples.row(targets[index]) = samples.row(index);
    channels[targets[index]].offset = weights.row(index).dot(offsets);
  }
}

}  // namespace sulcus
