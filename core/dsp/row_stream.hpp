#pragma once

#include <memory>

#include "base/context.hpp"
#include "base/matrix.hpp"

namespace sulcus {

using SignalView = Eigen::Ref<const Signals>;

/// The samples at which a stream gives a row: `first`, and then one every `hop`.
struct Timing {
  Index first = 0;
  Index hop = 1;

  [[nodiscard]] Index sample_of(Index row) const { return first + (row * hop); }
  [[nodiscard]] Index rows_within(Index samples) const {
    return samples > first ? ((samples - first - 1) / hop) + 1 : 0;
  }
};

/// Turns samples, as they arrive, into rows of features or scores. A row depends on no later sample, nor on how the
/// samples were cut into pieces.
class RowStream {
 public:
  virtual ~RowStream() = default;

  [[nodiscard]] virtual Timing timing() const = 0;
  [[nodiscard]] virtual Index width() const = 0;
  /// Takes at least one sample, with a row for each channel, and gives the rows that they complete.
  virtual Matrix push(const SignalView& samples, const Context& context) = 0;
  /// Forgets the past, as after a gap.
  virtual void reset() = 0;
};

/// Each channel less the mean of all. With fewer than three that would lose too much, so they stay as they are.
Signals without_common_mode(const SignalView& samples);

/// Standardises each column by its own running mean and variance, which fade over about `memory` rows.
std::unique_ptr<RowStream> running_standardised(std::unique_ptr<RowStream> source, double memory);

}  // namespace sulcus
