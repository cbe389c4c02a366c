#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/decode/figure.hpp"
#include "analysis/decode/reduction.hpp"
#include "ml/pipeline.hpp"

namespace sulcus {

/// All that it takes to go from a new recording to predictions.
struct SavedModel {
  /// A recipe without a sweep.
  Variant variant;
  Layout layout;
  Index feature_count = 0;
  std::vector<std::string> classes;
  /// The names of the recordings that it learned from.
  std::vector<std::string> recordings;
  /// By subject; a pooled one has no name.
  std::map<std::string, Pipeline> pipelines;
};

/// Fitted on every trial that trains in some fold of the first split, so trials that only ever tested stay unseen.
SavedModel fit_for_saving(const Specimen& specimen);

/// A safetensors file.
Tensor write_model(const SavedModel& model);
SavedModel read_model(const Tensor& file);

}  // namespace sulcus
