#include <algorithm>
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <map>

#include "ml/alarms.hpp"
#include "ml/window_store.hpp"

using namespace sulcus;
using Catch::Approx;

TEST_CASE("Detections are measured output by output") {
  const Detections windows{.targets = 2, .logits = {2, -1, -2, 1, 1, -3, -1, 0.5}, .truth = {0b01, 0b10, 0b00, 0b01}};
  CHECK(windows.accuracy() == Approx(5.0 / 8));
  CHECK(windows.baseline() == Approx(5.0 / 8));
  CHECK(windows.mean_auc() == Approx((0.75 + 1) / 2));
  CHECK(windows.loss() == Approx((2 * 0.126928 + 2 * 0.313262 + 2 * 1.313262 + 0.048587 + 0.974077) / 8));
}

TEST_CASE("An alarm near an event hits it once, and any other is false") {
  // The dip to -0.5 stays above half the threshold, so it raises no second alarm.
  const Detections windows{.targets = 1,
                           .logits = {3, -0.5, 3, -5, -5, -5, 3, -5, 3, -5, -5, -5, -5},
                           .truth = {0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 1}};
  const AlarmCount count = count_alarms(windows, 0, 0.5, 0.1, 0.1);
  CHECK(count.events == 2);
  CHECK(count.hits == 1);
  CHECK(count.false_alarms == 1);
  CHECK(count.delay == Approx(0.2));
}

TEST_CASE("The store narrows a signal only where that loses nothing") {
  for (const float last : {-32767.0F, 40000.0F, 0.5F}) {
    WindowStore store;
    store.add(Signals::Zero(2, 5));
    const std::uint32_t first = store.add(Signals{{1, 2, 3}, {4, 5, last}});
    std::vector<float> window(4);
    store.copy(first + 2, 2, window.data());
    CHECK(window == std::vector<float>{2, 3, 5, last});
    CHECK(store.bytes_held() == (last < 0 ? 32 : 44));
  }
}

TEST_CASE("Balanced batches draw each pattern equally often, and others each window") {
  WindowPool pool;
  for (std::uint32_t last = 0; last < 100; ++last) {
    pool.add({last, last < 10 ? 1 + (last % 2) : 0});
  }
  Random random(1);
  std::map<Pattern, double> balanced;
  std::map<Pattern, double> plain;
  for (int draw = 0; draw < 3000; ++draw) {
    balanced[pool.draw_balanced(random).pattern] += 1.0 / 3000;
    plain[pool.draw(random).pattern] += 1.0 / 3000;
  }
  CHECK(balanced[0] == Approx(1.0 / 3).margin(0.03));
  CHECK(balanced[2] == Approx(1.0 / 3).margin(0.03));
  CHECK(plain[0] == Approx(0.9).margin(0.03));
  CHECK(std::ranges::count(pool.sample(20), Pattern{0}, &Window::pattern) == 18);
}
