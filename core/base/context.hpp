#pragma once

#include <cstddef>
#include <memory>

namespace sulcus {

class ThreadPool;

/// The threads that a computation may use. Results must not depend on their number: split work by the size of the
/// problem, give each index its own output, and add those up in order afterwards.
class Context {
 public:
  /// `threads` counts the caller, so 1 starts none.
  explicit Context(int threads = 1);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  [[nodiscard]] int threads() const { return threads_; }

  /// Calls `body(index)` for each index below `count`, and waits. Indices start in order. It allocates nothing, and may
  /// be nested: idle threads join the inner loop. If bodies throw, the lowest index's exception reaches the caller.
  template <class Body>
  void parallel_for(std::ptrdiff_t count, const Body& body) const {
    run(count, &body, [](const void* erased, std::ptrdiff_t index) { (*static_cast<const Body*>(erased))(index); });
  }

 private:
  void run(std::ptrdiff_t count, const void* body, void (*call)(const void*, std::ptrdiff_t)) const;

  int threads_;
  std::unique_ptr<ThreadPool> pool_;
};

}  // namespace sulcus
