#pragma once

#include <span>
#include <vector>

#include "base/context.hpp"
#include "base/matrix.hpp"

namespace sulcus {

/// The mean over all samples, where `sum_of` gives one block's sum. Blocks are added in order, whatever the threads.
template <class SumOf>
Matrix mean_over_blocks(std::span<const Signals> blocks, const Context& context, const SumOf& sum_of) {
  std::vector<Matrix> sums(blocks.size());
  context.parallel_for(std::ssize(blocks), [&](Index block) { sums[block] = sum_of(blocks[block]); });
  Matrix total = Matrix::Zero(sums.front().rows(), sums.front().cols());
  double count = 0;
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    total += sums[block];
    count += blocks[block].cols();
  }
  return total / count;
}

}  // namespace sulcus
