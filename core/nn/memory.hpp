#pragma once

#include <memory>
#include <new>
#include <string_view>

#include "base/matrix.hpp"

namespace sulcus::nn {

/// Throws if `bytes` are more than a network may take. `task` starts the message: "Training this network".
void require_memory(double bytes, std::string_view task);

/// Floats that start on a cache line. They are not cleared, so pages that are never used cost nothing.
class Buffer {
 public:
  explicit Buffer(double floats);

  [[nodiscard]] float* data() const { return data_.get(); }

 private:
  static constexpr std::align_val_t alignment{64};
  struct Release {
    void operator()(float* data) const { ::operator delete(data, alignment); }
  };

  std::unique_ptr<float, Release> data_;
};

}  // namespace sulcus::nn
