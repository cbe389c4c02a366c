#pragma once

#include <memory>

#include "base/context.hpp"
#include "base/registry.hpp"
#include "base/tensor.hpp"
#include "ml/training_set.hpp"

namespace sulcus {

/// A scaler, a spatial filter or a choice of electrodes, as learned from training rows.
class FittedTransform {
 public:
  virtual ~FittedTransform() = default;
  [[nodiscard]] virtual Features apply(const Features& rows, const Context& context) const = 0;
  /// The same, for the rows that it learned from.
  [[nodiscard]] virtual Features apply_to_own(const TrainingSet& training, const Context& context) const {
    return apply(training.features(), context);
  }
  [[nodiscard]] virtual Tensors save() const = 0;
  /// A row for each component and a column for each channel, where it has something to show on the scalp.
  [[nodiscard]] virtual Matrix patterns() const { return {}; }
};

struct Transform {
  std::unique_ptr<FittedTransform> (*fit)(const TrainingSet& training, const Settings& settings,
                                          const Context& context) = nullptr;
  /// The tensors come from a user's file, so it checks their shapes and indices.
  std::unique_ptr<FittedTransform> (*load)(const Tensors& tensors, const Settings& settings) = nullptr;
};

inline Registry<Transform>& transforms() {
  static Registry<Transform> registry("transform");
  return registry;
}

/// Rescales one group's rows (a subject's, a session's or a task's) by their own statistics, without their labels.
/// This is the only fitting that sees test rows, and the report flags it.
using Adaptation = Features (*)(const Features& group, const Settings& settings, const Context& context);

inline Registry<Adaptation>& adaptations() {
  static Registry<Adaptation> registry("adaptation");
  return registry;
}

}  // namespace sulcus
