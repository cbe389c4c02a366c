#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/job.hpp"
#include "analysis/request.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

void describe_family(const Family& family, Json& families);

Json describe_parameters(const std::vector<Parameter>& parameters, Json& families) {
  constexpr std::array types{"flag",     "integer", "number",    "text",       "choice",   "interval",
                             "integers", "numbers", "intervals", "texts",      "channels", "events",
                             "group",    "groups",  "component", "components", "object"};
  Json list = Json::array();
  for (const Parameter& parameter : parameters) {
    Json item{{"name", parameter.name},
              {"type", types.at(static_cast<std::size_t>(parameter.type))},
              {"unit", parameter.unit},
              {"choices", parameter.choices},
              {"fields", describe_parameters(parameter.fields, families)},
              {"advanced", parameter.advanced},
              {"help", parameter.help}};
    if (!parameter.initial.empty()) {
      item["initial"] = parse_json(parameter.initial, parameter.name);
    }
    if (std::isfinite(parameter.min)) {
      item["min"] = parameter.min;
    }
    if (std::isfinite(parameter.max)) {
      item["max"] = parameter.max;
    }
    if (parameter.family != nullptr) {
      item["family"] = parameter.family->name();
      describe_family(*parameter.family, families);
    }
    list.push_back(std::move(item));
  }
  return list;
}

void describe_family(const Family& family, Json& families) {
  if (families.contains(family.name())) {
    return;
  }
  // Entered before its members, since one of them may hold another: AdaBoost holds a classifier.
  families[family.name()] = Json::array();
  for (const Spec& spec : family.specs()) {
    Json item{{"name", spec.name},     {"title", spec.title},
              {"help", spec.help},     {"citation", spec.citation},
              {"adapts", spec.adapts}, {"parameters", describe_parameters(spec.parameters, families)}};
    families[family.name()].push_back(std::move(item));
  }
}

Reply schema(Session& /*session*/, const Settings& /*arguments*/, const Tensors& /*arrays*/) {
  Json families = Json::object();
  describe_family(kinds(), families);
  const Json common = describe_parameters(common_parameters(), families);
  return {.json = dump_json({{"common", common}, {"families", families}})};
}

Reply variants(Session& /*session*/, const Settings& arguments, const Tensors& /*arrays*/) {
  const auto channel_count =
      arguments.has("channelCount") ? std::optional(arguments.integer("channelCount")) : std::nullopt;
  Json list = Json::array();
  for (const Variant& variant : Recipe(arguments.json().at("recipe")).variants(channel_count)) {
    list.push_back({{"names", variant.names}, {"recipe", variant.settings.json()}});
  }
  return {.json = dump_json(list)};
}

/// Whether every variant would undo a change, so that it would seem to have been made and have no effect.
bool is_swept(const Json& recipe, const std::string& path) {
  const auto covers = [&](const Json& changes) {
    const auto items = changes.items();
    return std::any_of(items.begin(), items.end(),
                       [&](const auto& item) { return (path + ".").starts_with(item.key() + "."); });
  };
  const Json& axes = recipe.at("variants");
  return std::any_of(axes.begin(), axes.end(),
                     [&](const Json& axis) { return std::all_of(axis.begin(), axis.end(), covers); });
}

Reply change(Session& /*session*/, const Settings& arguments, const Tensors& /*arrays*/) {
  Json recipe = Recipe(arguments.json().at("recipe")).settings().json();
  const Json& changes = arguments.json().at("changes");
  for (const auto& item : changes.items()) {
    set_at(recipe, item.key(), item.value());
  }
  const Settings changed = Recipe(recipe).settings();
  for (const auto& item : changes.items()) {
    if (is_swept(changed.json(), item.key())) {
      throw changed.error(item.key(),
                          concat("Each variant sets ", in_quotes(item.key()),
                                 R"( itself. Choose among them with "only", or change "variants" or "overrides".)"),
                          ErrorCode::bad_recipe);
    }
  }
  return {.json = changed.dump()};
}

const Parameter recipe_argument{.name = "recipe", .type = ValueType::object};

const bool registered =
    requests().add({.name = "schema"}, schema) &&
    requests().add(
        {.name = "recipe/variants",
         .parameters = {recipe_argument, {.name = "channelCount", .type = ValueType::integer, .initial = "null"}}},
        variants) &&
    requests().add(
        {.name = "recipe/change", .parameters = {recipe_argument, {.name = "changes", .type = ValueType::object}}},
        change);

}  // namespace
}  // namespace sulcus
