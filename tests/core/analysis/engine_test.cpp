#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "analysis/cache.hpp"
#include "analysis/method.hpp"
#include "analysis/recipe.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

using Catch::Matchers::ContainsSubstring;

Recipe sweep(std::string_view more) {
  return Recipe(Json::parse(concat(R"({"format": 1, "kind": "explore", "steps": [{"type": "filter", "low": 1}],
    "variants": {"low": {"L1": {"steps.filter.low": 1}, "L2": {"steps.filter.low": 2}, "L20": {"steps.filter.low": 20}},
                 "high": {"H30": {"steps.filter.high": 30}, "H40": {"steps.filter.high": 40}}})",
                                   more, "}")));
}

std::string names_in(const Recipe& recipe) {
  std::vector<std::string> names;
  for (const Variant& variant : recipe.variants()) {
    names.push_back(join(variant.names, "."));
  }
  return join(names, " ");
}

TEST_CASE("Variants are every combination, and only keeps whole names") {
  CHECK(names_in(sweep("")) == "L1.H30 L1.H40 L2.H30 L2.H40 L20.H30 L20.H40");
  CHECK(names_in(sweep(R"(, "only": ["l2"])")) == "L2.H30 L2.H40");
  CHECK(names_in(sweep(R"(, "only": ["H40", "L1", "L20"])")) == "L1.H40 L20.H40");
  CHECK(sweep(R"(, "only": ["L2"])").sweep_size() == 6);
  CHECK_THROWS_WITH(names_in(sweep(R"(, "only": ["L3"])")), ContainsSubstring(R"(No variant is named "L3")"));
}

TEST_CASE("An override holds for its names and its number of channels") {
  const Recipe recipe = sweep(R"(, "overrides": [{"when": ["L1", "H40"], "channelCount": 14, "set": {"seed": 9}}])");
  CHECK(recipe.variants(14)[1].settings.integer("seed") == 9);
  CHECK(recipe.variants(14)[0].settings.integer("seed") == 0);
  CHECK(recipe.variants(32)[1].settings.integer("seed") == 0);
}

TEST_CASE("A recipe of a newer format says so, whatever else it holds") {
  CHECK_THROWS_WITH(Recipe(Json::parse(R"({"format": 2, "kind": "dream", "x": 1})")),
                    ContainsSubstring("newer Sulcus"));
}

TEST_CASE("The method gives the values of the variant that ran") {
  const std::string text = std::get<Note>(method_blocks(sweep(R"(, "only": ["L20", "H40"])"))[0].content).text;
  CHECK_THAT(text, ContainsSubstring("20 Hz") && ContainsSubstring("40 Hz") && !ContainsSubstring("{"));
}

TEST_CASE("The cache stays in its budget, and large items don't flush small ones") {
  constexpr std::size_t megabyte = std::size_t{1} << 20U;
  Cache cache(20 * megabyte);
  cache.store("features", std::make_shared<int>(-1), 1000);
  for (int item = 0; item < 50; ++item) {
    cache.store(to_text(item), std::make_shared<int>(item), 3 * megabyte);
    CHECK(*cache.find<int>("0") == 0);
  }
  CHECK(*cache.find<int>("features") == -1);
  CHECK(*cache.find<int>("49") == 49);
  CHECK(*cache.find<int>("48") == 48);
  CHECK(cache.find<int>("47") == nullptr);
}

TEST_CASE("Small and middling items share their part of the cache, and neither flushes the other") {
  constexpr std::size_t kilobyte = 1024;
  Cache cache(4000 * kilobyte);
  const auto fill = [&](const std::string& kind, int count, std::size_t bytes) {
    for (int item = 0; item < count; ++item) {
      cache.store(kind + to_text(item), std::make_shared<int>(item), bytes);
    }
  };
  const auto kept = [&](const std::string& kind, int count) {
    int found = 0;
    for (int item = 0; item < count; ++item) {
      found += cache.find<int>(kind + to_text(item)) ? 1 : 0;
    }
    return found;
  };
  fill("features", 50, 10 * kilobyte);
  fill("channels", 100, 200 * kilobyte);
  CHECK(kept("features", 50) == 50);
  CHECK(kept("channels", 100) == 7);
  fill("more", 1000, 10 * kilobyte);
  CHECK(kept("channels", 100) >= 4);
  CHECK((10 * kept("more", 1000)) + (200 * kept("channels", 100)) <= 2000);
}

}  // namespace
}  // namespace sulcus
