#include "nn/memory.hpp"

#include "base/text.hpp"

namespace sulcus::nn {

void require_memory(double bytes, std::string_view task) {
  // WebAssembly has 4 GB in all, and the recordings need their share.
  constexpr double most_bytes = 2.7e9;
  if (bytes > most_bytes) {
    throw Error(ErrorCode::limit,
                concat(task, " needs ", fixed(bytes / 1e9, 1), " GB of memory, and at most ", most_bytes / 1e9,
                       " GB can be had. Choose narrower layers, a shorter window or a smaller batch."));
  }
}

Buffer::Buffer(double floats)
    : data_(static_cast<float*>(::operator new(static_cast<std::size_t>(floats) * sizeof(float), alignment))) {}

}  // namespace sulcus::nn
