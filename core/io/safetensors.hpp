#pragma once

#include <map>
#include <string>

#include "base/tensor.hpp"

namespace sulcus {

/// The contents of a .safetensors file, which PyTorch reads too.
struct Safetensors {
  Tensors tensors;
  std::map<std::string, std::string> metadata;
};

Tensor write_safetensors(const Safetensors& contents);
/// Copies the tensors out of `file`. Throws if it is damaged.
Safetensors read_safetensors(const Tensor& file);

}  // namespace sulcus
