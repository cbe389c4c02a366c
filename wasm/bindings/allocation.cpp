#include <emscripten/heap.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

// Emscripten's allocator has one lock, for which threads that fit small models would mostly wait. So each thread keeps
// a few small blocks that it has freed. docs/architecture.md says why this is not mimalloc.
namespace {

/// Eigen adds up an array in an order that depends on its address modulo 16. With Emscripten's alignment of 8, a sum's
/// last bits would depend on which thread allocated first.
constexpr std::size_t grain = 16;
constexpr std::size_t largest_kept = 1024;
constexpr int most_kept = 32;

struct Spare {
  Spare* next;
};

struct Spares {
  Spare* top = nullptr;
  int count = 0;
};

/// By the number of grains that a block holds.
thread_local std::array<Spares, (largest_kept / grain) + 1> spares_by_size;

}  // namespace

extern "C" void* malloc(std::size_t bytes) {
  if (bytes > largest_kept) {
    return emscripten_builtin_memalign(grain, bytes);
  }
  const std::size_t grains = std::max<std::size_t>((bytes + grain - 1) / grain, 1);
  Spares& spares = spares_by_size[grains];
  if (spares.top == nullptr) {
    return emscripten_builtin_memalign(grain, grains * grain);
  }
  --spares.count;
  return std::exchange(spares.top, spares.top->next);
}

extern "C" void free(void* block) {
  const std::size_t grains = malloc_usable_size(block) / grain;
  // calloc and realloc go past the function above, so their blocks may be out of line.
  const bool suits =
      grains > 0 && grains <= largest_kept / grain && reinterpret_cast<std::uintptr_t>(block) % grain == 0;
  if (!suits || spares_by_size[grains].count == most_kept) {
    emscripten_builtin_free(block);
    return;
  }
  Spares& spares = spares_by_size[grains];
  spares.top = new (block) Spare{spares.top};
  ++spares.count;
}
