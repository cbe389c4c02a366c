#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/detect/detector.hpp"
#include "io/safetensors.hpp"

namespace sulcus::detect {

/// A trained detector, with all that it needs to run.
struct Model {
  /// Without a sweep: that of the variant that made it.
  Settings recipe;
  Layout layout;
  Tensors tensors;
  /// The names of the recordings that it learned nothing from.
  std::vector<std::string> held_out;

  [[nodiscard]] std::unique_ptr<RowStream> stream(const Use& use) const;
  /// As it was scored: at the recipe's stride.
  [[nodiscard]] std::unique_ptr<RowStream> stream_for(const std::string& subject) const;
};

Safetensors to_safetensors(const Model& model);
/// Throws unless the file holds a detector of a format that this version reads.
Model read_model(const Safetensors& file);

}  // namespace sulcus::detect
