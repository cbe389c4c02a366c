#pragma once

#include <memory>

#include "analysis/detect/detector.hpp"
#include "nn/architecture.hpp"
#include "nn/trainer.hpp"

namespace sulcus::detect {

/// A network detector's settings, worked out for one layout. The network reads frames: its front end's rows, or
/// without a front end the samples themselves.
struct NetworkPlan {
  NetworkPlan(const Settings& model, const Layout& layout);

  /// The samples at which the windows end, if they are about `stride` samples apart.
  [[nodiscard]] Timing timing(Index stride) const;
  /// A column for each frame that `samples` complete.
  [[nodiscard]] Signals frames(const SignalView& samples, const Context& context) const;
  /// Forgets the past, as after a gap.
  void reset() const;

  std::unique_ptr<RowStream> front_end;
  /// Samples for each frame.
  Index hop;
  nn::Architecture architecture;
  nn::TrainingOptions options;
};

Estimate estimate_training(const Settings& model, const Layout& layout, const Context& context);

}  // namespace sulcus::detect
