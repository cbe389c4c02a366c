#include "base/settings.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "base/registry.hpp"

namespace sulcus {
namespace {

using Catch::Matchers::ContainsSubstring;

Registry<int> models("model");
const bool registered =
    models.add({.name = "knn", .parameters = {{.name = "k", .type = ValueType::integer, .initial = "5", .min = 1}}},
               0) &&
    models.add({.name = "svm", .parameters = {{.name = "C", .initial = "1"}}}, 1);

const std::vector<Parameter>& parameters() {
  static const std::vector<Parameter> described{
      {.name = "window", .type = ValueType::interval, .initial = "[0, 1]"},
      {.name = "padding", .type = ValueType::choice, .initial = R"("edge")", .choices = {"edge", "reflect"}},
      {.name = "subjects", .type = ValueType::texts, .initial = "null"},
      {.name = "models", .type = ValueType::components, .initial = R"(["knn"])", .family = &models}};
  return described;
}

Problem problem_with(std::string_view json) {
  try {
    Settings::parse(json, parameters());
  } catch (const Error& error) {
    return error.problem();
  }
  return {};
}

TEST_CASE("Settings fill in every default") {
  CHECK(Settings::parse("{}", parameters()).dump() ==
        R"({"window":[0.0,1.0],"padding":"edge","subjects":null,"models":[{"type":"knn","k":5}]})");
}

TEST_CASE("Settings have one form, however they were typed") {
  const auto clean = R"({"padding": "reflect", "subjects": ["7"], "models": [{"type": "knn", "k": 3}]})";
  const auto typed = R"({"Models": {"K": 3.0, "Type": "KNN"}, "subjects": 7, "PADDING": "Reflect"})";
  CHECK(Settings::parse(typed, parameters()).dump() == Settings::parse(clean, parameters()).dump());
}

TEST_CASE("A bad setting is named, with what would do") {
  CHECK_THAT(problem_with(R"({"windw": [0, 1]})").message, ContainsSubstring(R"(Did you mean "window"?)"));
  CHECK_THAT(problem_with(R"({"models": ["svn"]})").message, ContainsSubstring(R"(Did you mean "svm"?)"));
  CHECK_THAT(problem_with(R"({"padding": "zero"})").message, ContainsSubstring("one of edge, reflect"));
  CHECK_THAT(problem_with(R"({"window": [2, 1]})").message, ContainsSubstring("lower number first"));
  CHECK_THAT(problem_with(R"({"padding": "edge", "Padding": "reflect"})").message, ContainsSubstring("twice"));
  for (const std::string k : {"0", "2.5", "\"3\"", "1e12"}) {
    CHECK(problem_with(R"({"models": ["svm", {"type": "knn", "k": )" + k + "}]}").key == "models.1.k");
  }
}

TEST_CASE("Nesting without end is refused") { CHECK(problem_with(std::string(100'000, '[')).code == ErrorCode::limit); }

TEST_CASE("A path reaches a list's item by index, name or type") {
  Json recipe =
      Json::parse(R"({"steps": ["baseline", {"type": "filter", "low": 8}], "model": {"type": "knn", "k": 9}})");
  set_at(recipe, "steps.filter.low", 9);
  set_at(recipe, "steps.0.window", 1);
  set_at(recipe, "model.type", "svm");
  set_at(recipe, "data.runs", 3);
  CHECK(recipe.dump() == R"({"steps":[{"type":"baseline","window":1},{"type":"filter","low":9}],)"
                         R"("model":{"type":"svm"},"data":{"runs":3}})");
  CHECK_THROWS_WITH(set_at(recipe, "steps.notch.width", 1), ContainsSubstring(R"(no "notch")"));
}

}  // namespace
}  // namespace sulcus
