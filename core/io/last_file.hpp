#pragma once

#include <memory>

#include "io/byte_source.hpp"

namespace sulcus {

/// Keeps the last small file that was gone through. EDF+ takes one pass for its events, and another for its samples.
class LastFile {
 public:
  /// The same bytes, by way of this, which must outlive them.
  std::shared_ptr<const ByteSource> keeping(std::shared_ptr<const ByteSource> source);

 private:
  class Kept;

  std::weak_ptr<const ByteSource> source_;
  Tensor bytes_;
};

}  // namespace sulcus
