#include "ml/tensor_groups.hpp"

namespace sulcus {

void add_tensors(Tensors& whole, const std::string& prefix, const Tensors& part) {
  for (const auto& [name, tensor] : part) {
    whole.emplace(prefix + name, tensor);
  }
}

Tensors tensors_under(const Tensors& whole, const std::string& prefix) {
  Tensors part;
  for (auto item = whole.lower_bound(prefix); item != whole.end() && item->first.starts_with(prefix); ++item) {
    part.emplace(item->first.substr(prefix.size()), item->second);
  }
  return part;
}

}  // namespace sulcus
