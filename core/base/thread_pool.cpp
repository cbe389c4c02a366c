#include "base/thread_pool.hpp"

namespace sulcus {
namespace {

/// How many loops enclose the code that this thread is running.
thread_local int current_depth = 0;

/// Waking a thread takes as long as a small loop, so threads spin first: for about a fifth of a millisecond.
constexpr int spins_before_sleep = 200'000;

/// The lock is held for a few instructions, far less than going to sleep would take.
std::unique_lock<std::mutex> spin_lock(std::mutex& mutex) {
  constexpr int attempts = 1000;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (mutex.try_lock()) {
      return {mutex, std::adopt_lock};
    }
  }
  return std::unique_lock(mutex);
}

}  // namespace

template <class Done>
void ThreadPool::help_until(int least_depth, const Done& done) {
  for (unsigned seen = news_; !done(); seen = news_) {
    if (Loop* loop = join_loop(least_depth)) {
      work_on(*loop);
      --loop->helpers;
      announce();
    } else {
      wait_for_news(seen);
    }
  }
}

ThreadPool::ThreadPool(int helpers) {
  for (int helper = 0; helper < helpers; ++helper) {
    threads_.emplace_back([this] { help_until(0, [this] { return closing_.load(); }); });
  }
}

ThreadPool::~ThreadPool() {
  closing_ = true;
  announce();
  for (std::thread& thread : threads_) {
    thread.join();
  }
}

void ThreadPool::run(std::ptrdiff_t count, const void* body, Call call) {
  Loop loop{.count = count, .body = body, .call = call, .depth = current_depth};
  {
    const auto lock = spin_lock(loops_mutex_);
    loop.older = newest_;
    newest_ = &loop;
  }
  announce();
  work_on(loop);
  {
    const auto lock = spin_lock(loops_mutex_);
    Loop** link = &newest_;
    while (*link != &loop) {
      link = &(*link)->older;
    }
    *link = loop.older;
  }
  // Only deeper loops: a task of this depth or less could hold up the caller for long, or reuse its thread's scratch.
  help_until(loop.depth + 1, [&] { return loop.helpers == 0; });
  if (loop.failure) {
    std::rethrow_exception(loop.failure);
  }
}

void ThreadPool::work_on(Loop& loop) {
  const int outer_depth = current_depth;
  current_depth = loop.depth + 1;
  for (std::ptrdiff_t index = loop.next++; index < loop.count; index = loop.next++) {
    try {
      loop.call(loop.body, index);
    } catch (...) {
      const auto lock = spin_lock(loops_mutex_);
      loop.next = loop.count;
      if (!loop.failure || index < loop.failed_index) {
        loop.failure = std::current_exception();
        loop.failed_index = index;
      }
    }
  }
  current_depth = outer_depth;
}

/// The outermost loop with work left, since whole tasks share less memory than the parts of one.
ThreadPool::Loop* ThreadPool::join_loop(int least_depth) {
  const auto lock = spin_lock(loops_mutex_);
  Loop* best = nullptr;
  for (Loop* loop = newest_; loop != nullptr; loop = loop->older) {
    if (loop->depth >= least_depth && loop->next < loop->count && (best == nullptr || loop->depth < best->depth)) {
      best = loop;
    }
  }
  if (best != nullptr) {
    ++best->helpers;
  }
  return best;
}

void ThreadPool::wait_for_news(unsigned seen) {
  for (int spin = 0; spin < spins_before_sleep; ++spin) {
    if (news_ != seen) {
      return;
    }
  }
  std::unique_lock lock(sleep_mutex_);
  ++sleepers_;
  wake_.wait(lock, [&] { return news_ != seen; });
  --sleepers_;
}

void ThreadPool::announce() {
  ++news_;
  if (sleepers_ > 0) {
    const std::scoped_lock lock(sleep_mutex_);
    wake_.notify_all();
  }
}

}  // namespace sulcus
