#include "base/context.hpp"

#include "base/thread_pool.hpp"

namespace sulcus {

Context::Context(int threads)
    : threads_(threads), pool_(threads > 1 ? std::make_unique<ThreadPool>(threads - 1) : nullptr) {}

Context::~Context() = default;

void Context::run(std::ptrdiff_t count, const void* body, void (*call)(const void*, std::ptrdiff_t)) const {
  if (pool_ && count > 1) {
    pool_->run(count, body, call);
    return;
  }
  for (std::ptrdiff_t index = 0; index < count; ++index) {
    call(body, index);
  }
}

}  // namespace sulcus
