#include "dsp/mixing.hpp"

#include <algorithm>

#include "kernels/float_product.hpp"

namespace sulcus {
namespace {

constexpr Index block_length = 512;

/// Calls `use` with each block's first column, and its mixtures while they are still in the cache.
template <class Use>
void mix_blocks(const Signals& samples, const Matrix& weights, std::span<const Index> rows, const Context& context,
                const Use& use) {
  const Signals narrow = weights.cast<float>();
  context.parallel_for((samples.cols() + block_length - 1) / block_length, [&](Index block) {
    const Index first = block * block_length;
    Signals chosen(std::ssize(rows), std::min(block_length, samples.cols() - first));
    for (Index index = 0; index < chosen.rows(); ++index) {
      chosen.row(index) = samples.row(rows[index]).segment(first, chosen.cols());
    }
    Signals mixtures(narrow.rows(), chosen.cols());
    float_product(narrow, chosen, mixtures);
    use(first, mixtures);
  });
}

}  // namespace

Signals mixed(const Signals& samples, const Matrix& weights, std::span<const Index> rows, const Context& context) {
  Signals result(weights.rows(), samples.cols());
  mix_blocks(samples, weights, rows, context,
             [&](Index first, const Signals& mixtures) { result.middleCols(first, mixtures.cols()) = mixtures; });
  return result;
}

Recording mix_channels(const Recording& recording, const Matrix& weights, std::span<const Index> sources,
                       std::span<const Index> targets, const Context& context) {
  Recording result = without_samples(recording);
  result.samples.resizeLike(recording.samples);
  std::vector<Index> mixture_of(result.samples.rows(), -1);
  const Vector offsets = Vector::NullaryExpr(
      std::ssize(sources), [&](Index index) { return recording.header.channels[sources[index]].offset; });
  for (Index index = 0; index < std::ssize(targets); ++index) {
    mixture_of[targets[index]] = index;
    result.header.channels[targets[index]].offset = weights.row(index).dot(offsets);
  }
  mix_blocks(recording.samples, weights, sources, context, [&](Index first, const Signals& mixtures) {
    for (Index row = 0; row < result.samples.rows(); ++row) {
      const float* const from = mixture_of[row] < 0 ? &recording.samples(row, first) : &mixtures(mixture_of[row], 0);
      result.samples.row(row).segment(first, mixtures.cols()) = Eigen::RowVectorXf::Map(from, mixtures.cols());
    }
  });
  return result;
}

}  // namespace sulcus
