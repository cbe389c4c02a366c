#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "base/context.hpp"
#include "base/matrix.hpp"

namespace sulcus::nn {

/// Part `index` of `count` items that are cut into `parts` as evenly as can be.
struct Part {
  Part(Index count, Index parts, Index index)
      : first(static_cast<Index>(std::int64_t{count} * index / parts)),
        end(static_cast<Index>(std::int64_t{count} * (index + 1) / parts)) {}

  Index first;
  Index end;
};

/// A layer's work is shared among at most this many threads.
constexpr Index most_lanes = 16;

/// Calls `body(task, lane)` for each task; no two threads are in one lane. Each lane has a run of tasks to begin with,
/// and helps the others afterwards. So from layer to layer, a thread mostly finds its rows in its own cache.
template <class Body>
void share_out(Index tasks, const Context& context, const Body& body) {
  struct alignas(64) Counter {
    std::atomic<Index> taken = 0;
  };
  std::array<Counter, most_lanes> counters;
  const Index lanes = std::min<Index>({tasks, most_lanes, context.threads()});
  context.parallel_for(lanes, [&](Index lane) {
    for (Index turn = 0; turn < lanes; ++turn) {
      const Index owner = (lane + turn) % lanes;
      const Part run(tasks, lanes, owner);
      const auto next = [&] { return run.first + counters[owner].taken++; };
      for (Index task = next(); task < run.end; task = next()) {
        body(task, lane);
      }
    }
  });
}

}  // namespace sulcus::nn
