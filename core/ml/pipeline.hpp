#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ml/classifier.hpp"
#include "ml/transform.hpp"

namespace sulcus {

/// Transforms in order, each fitted on what those before it made of the training rows.
class TransformChain {
 public:
  /// Leaves `training` transformed, ready for a classifier.
  static TransformChain fit(TrainingSet& training, std::span<const Settings> settings, const Context& context);
  static TransformChain load(const Tensors& tensors, std::span<const Settings> settings);

  [[nodiscard]] Features apply(Features rows, const Context& context) const;
  [[nodiscard]] Tensors save() const;

 private:
  std::vector<std::shared_ptr<const FittedTransform>> links_;
};

/// What a pipeline is made of, before it is fitted.
struct Design {
  std::vector<Settings> transforms;
  Settings model;
};

/// Everything that is learned from training rows.
struct Pipeline {
  Design design;
  TransformChain transforms;
  std::unique_ptr<Model> model;

  static Pipeline fit(TrainingSet training, const Design& design, Random random, const Context& context);
  static Pipeline load(const Tensors& tensors, const Design& design);

  [[nodiscard]] Matrix scores(Features rows, const Context& context) const;
  [[nodiscard]] Tensors save() const;
};

}  // namespace sulcus
