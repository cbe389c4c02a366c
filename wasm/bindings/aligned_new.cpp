#include <algorithm>
#include <cstdlib>
#include <new>

// Eigen adds up an array in an order that depends on its address modulo 16. Emscripten's malloc aligns to 8, so without
// this a sum's last bits would depend on which thread allocated first.
void* operator new(std::size_t bytes) {
  constexpr std::size_t alignment = 16;
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment, std::max<std::size_t>(bytes, 1)) != 0) {
    throw std::bad_alloc();
  }
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
