#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace sulcus {

/// Threads that join whichever loops are open. A caller works on its own loop and never waits for a thread to arrive,
/// so the pool is of use even while a page's workers are still starting.
class ThreadPool {
 public:
  using Call = void (*)(const void* body, std::ptrdiff_t index);

  explicit ThreadPool(int helpers);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  void run(std::ptrdiff_t count, const void* body, Call call);

 private:
  struct Loop {
    std::ptrdiff_t count;
    const void* body;
    Call call;
    int depth;
    std::atomic<std::ptrdiff_t> next{0};
    std::atomic<int> helpers{0};
    std::ptrdiff_t failed_index = 0;
    std::exception_ptr failure;
    Loop* older = nullptr;
  };

  void work_on(Loop& loop);
  Loop* join_loop(int least_depth);
  template <class Done>
  void help_until(int least_depth, const Done& done);
  void wait_for_news(unsigned seen);
  void announce();

  std::mutex loops_mutex_;
  Loop* newest_ = nullptr;
  std::atomic<unsigned> news_{0};
  std::atomic<int> sleepers_{0};
  std::atomic<bool> closing_{false};
  std::mutex sleep_mutex_;
  std::condition_variable wake_;
  std::vector<std::thread> threads_;
};

}  // namespace sulcus
