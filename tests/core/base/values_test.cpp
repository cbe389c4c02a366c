#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/tensor.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

TEST_CASE("Normal numbers have the normal distribution's moments") {
  Random random(1);
  constexpr int count = 40'000;
  std::array<double, 5> moments{};
  for (int draw = 0; draw < count; ++draw) {
    const double value = random.normal();
    for (int power = 1; power <= 4; ++power) {
      moments.at(power) += std::pow(value, power) / count;
    }
  }
  CHECK(std::abs(moments[1]) < 0.02);
  CHECK(std::abs(moments[2] - 1) < 0.03);
  CHECK(std::abs(moments[4] - 3) < 0.2);
}

TEST_CASE("A fork depends on its key, and not on what has been drawn") {
  Random used(7);
  used.bits();
  CHECK(used.fork("svm").bits() == Random(7).fork("svm").bits());
  CHECK(used.fork("svm").bits() != used.fork("knn").bits());
  CHECK(used.fork(1).fork(2).bits() != used.fork(2).fork(1).bits());
}

TEST_CASE("A shuffle puts an item in each place equally often") {
  Random random(3);
  std::array<int, 4> first_places{};
  for (int round = 0; round < 4000; ++round) {
    std::array items{0, 1, 2, 3};
    random.shuffle(items);
    ++first_places.at(items[0]);
  }
  CHECK(std::ranges::all_of(first_places, [](int count) { return std::abs(count - 1000) < 110; }));
}

TEST_CASE("Names sort by the numbers in them") {
  std::vector<std::string> names{"S10", "S2R11", "S2R3", "S", "S02", "S2", "A99999999999999999999999"};
  std::ranges::sort(names, natural_less);
  CHECK(join(names, " ") == "A99999999999999999999999 S S02 S2 S2R3 S2R11 S10");
}

TEST_CASE("A long list is cut short") {
  const std::vector<std::string> names = split("C1,C2,C4,C5,C6,Cz", ',');
  CHECK(listed(names) == "C1, C2, C4, C5 and 2 more");
  CHECK(listed(std::span(names).first(3)) == "C1, C2 and C4");
}

TEST_CASE("A tensor refuses another shape or type than its own") {
  CHECK(Tensor::of(std::vector<float>(6), {2, 3}).values<float>().size() == 6);
  CHECK_THROWS_AS(Tensor::of(std::vector<float>(6), {2, 4}), Error);
  CHECK_THROWS_AS(Tensor::of(std::vector<float>(6), {-2, -3}), Error);
  CHECK_THROWS_AS(Tensor::of(std::vector<float>(6)).values<double>(), Error);
}

}  // namespace
}  // namespace sulcus
