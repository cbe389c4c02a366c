#include "base/context.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers.hpp>
#include <latch>
#include <stdexcept>
#include <string>
#include <vector>

namespace sulcus {
namespace {

TEST_CASE("Nested loops visit each index once") {
  const Context context(GENERATE(1, 2, 5));
  constexpr std::ptrdiff_t side = 23;
  std::vector<int> visits(side * side);
  for (int round = 0; round < 20; ++round) {
    context.parallel_for(side, [&](std::ptrdiff_t row) {
      context.parallel_for(side, [&](std::ptrdiff_t column) { ++visits[(row * side) + column]; });
    });
  }
  CHECK(std::ranges::count(visits, 20) == side * side);
}

TEST_CASE("Every thread takes part") {
  const Context context(3);
  // Each index waits for the other two, so the loop ends only if three threads run it.
  std::latch meeting(3);
  context.parallel_for(3, [&](std::ptrdiff_t /*index*/) { meeting.arrive_and_wait(); });
  CHECK(meeting.try_wait());
}

TEST_CASE("The lowest index's failure reaches the caller, and the pool goes on") {
  const Context context(GENERATE(1, 4));
  const auto fail_from_seven = [](std::ptrdiff_t index) {
    if (index >= 7) {
      throw std::runtime_error(std::to_string(index));
    }
  };
  for (int round = 0; round < 20; ++round) {
    CHECK_THROWS_WITH(context.parallel_for(50, fail_from_seven), "7");
  }
}

}  // namespace
}  // namespace sulcus
