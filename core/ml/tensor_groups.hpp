#pragma once

#include <string>

#include "base/tensor.hpp"

namespace sulcus {

/// Adds `part` to `whole`, with `prefix` before each name.
void add_tensors(Tensors& whole, const std::string& prefix, const Tensors& part);

/// Undoes `add_tensors`.
Tensors tensors_under(const Tensors& whole, const std::string& prefix);

}  // namespace sulcus
