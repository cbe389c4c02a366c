#pragma once

#include <memory>
#include <vector>

#include "dsp/row_stream.hpp"
#include "kernels/biquads.hpp"

namespace sulcus {

struct BankDesign {
  /// Filters whose output is kept as it is.
  std::vector<Cascade> waves;
  /// Filters of the average-referenced signal, whose amplitude over about two hops is kept.
  std::vector<Cascade> envelopes;
  Index hop = 1;
};

/// A row at the first sample and every `hop` after it. Its columns go by filter, and then by channel.
std::unique_ptr<RowStream> causal_bank(const BankDesign& design, Index channels);

}  // namespace sulcus
