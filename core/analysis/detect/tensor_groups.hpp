#pragma once

#include <string>

#include "base/tensor.hpp"

namespace sulcus::detect {

inline void add_group(Tensors& all, const std::string& prefix, const Tensors& group) {
  for (const auto& [name, tensor] : group) {
    all[prefix + name] = tensor;
  }
}

/// Those whose names start with `prefix`, without it.
inline Tensors group_of(const Tensors& all, const std::string& prefix) {
  Tensors group;
  for (auto item = all.lower_bound(prefix); item != all.end() && item->first.starts_with(prefix); ++item) {
    group[item->first.substr(prefix.size())] = item->second;
  }
  return group;
}

}  // namespace sulcus::detect
