#include "analysis/recipe.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/job.hpp"
#include "analysis/selection.hpp"
#include "base/text.hpp"
#include "base/validation.hpp"

namespace sulcus {
namespace {

constexpr std::size_t largest_sweep = 20'000;

Error recipe_error(std::string key, std::string message) {
  return Error({.code = ErrorCode::bad_recipe, .message = std::move(message), .key = std::move(key)});
}

std::vector<Parameter> parameters_of(const Json& recipe) {
  const Json* format = member(recipe, "format");
  if (format != nullptr && format->is_number() && format->get<double>() > recipe_format) {
    throw recipe_error("format",
                       concat("The recipe has format ", format->get<double>(), ", and this Sulcus reads up to ",
                              recipe_format, ". Open it with a newer Sulcus."));
  }
  const Json* kind = member(recipe, "kind");
  if (kind == nullptr || !kind->is_string()) {
    throw recipe_error("kind", R"(This is not a recipe: it needs a "kind", such as "explore", "decode" or "detect".)");
  }
  std::vector<Parameter> parameters = common_parameters();
  const std::vector<Parameter>& own = kinds().spec(kind->get<std::string>(), "kind").parameters;
  parameters.insert(parameters.end(), own.begin(), own.end());
  return parameters;
}

void check_sweep(const Json& variants) {
  const auto is_filled_object = [](const Json& value) { return value.is_object() && !value.empty(); };
  const auto is_axis = [&](const Json& axis) {
    return is_filled_object(axis) && std::all_of(axis.begin(), axis.end(), std::mem_fn(&Json::is_object));
  };
  if (!variants.is_object() || !std::all_of(variants.begin(), variants.end(), is_axis)) {
    throw recipe_error("variants",
                       R"("variants" must look like {"model": {"k3": {"model.k": 3}, "k5": {"model.k": 5}}}.)");
  }
  std::size_t size = 1;
  for (const Json& axis : variants) {
    size *= axis.size();
    if (size > largest_sweep) {
      throw Error({.code = ErrorCode::limit,
                   .message = concat("The recipe sweeps more than ", largest_sweep, " variants."),
                   .key = "variants"});
    }
  }
}

void apply_changes(Json& recipe, const Json& changes) {
  if (!changes.is_object()) {
    throw recipe_error("overrides", R"(An override's "set" must look like {"model.k": 3}.)");
  }
  for (const auto& change : changes.items()) {
    set_at(recipe, change.key(), change.value());
  }
}

/// Leaves each axis the options that `only` names, or all where it names none of them.
std::vector<SweepAxis> narrowed(std::vector<SweepAxis> axes, const std::vector<std::string>& only) {
  std::vector<std::string> all;
  for (SweepAxis& axis : axes) {
    all.insert(all.end(), axis.options.begin(), axis.options.end());
    std::vector<std::string> kept = axis.options;
    std::erase_if(kept, [&](const std::string& option) { return !is_among(option, only); });
    if (!kept.empty()) {
      axis.options = std::move(kept);
    }
  }
  for (const std::string& name : only) {
    if (!is_among(name, all)) {
      throw recipe_error("only", concat("No variant is named ", in_quotes(name), ". The recipe has ",
                                        listed(by_likeness(name, all), 12), "."));
    }
  }
  return axes;
}

std::vector<std::vector<std::string>> combinations(const std::vector<SweepAxis>& axes) {
  std::vector<std::vector<std::string>> result(1);
  for (const SweepAxis& axis : axes) {
    std::vector<std::vector<std::string>> longer;
    for (const std::vector<std::string>& names : result) {
      for (const std::string& option : axis.options) {
        longer.emplace_back(names).push_back(option);
      }
    }
    result = std::move(longer);
  }
  return result;
}

bool holds_for(const Settings& rule, const std::vector<std::string>& names, std::optional<int> channel_count) {
  return (!rule.has("channelCount") || rule.integer("channelCount") == channel_count) &&
         std::ranges::all_of(rule.texts("when"), [&](const std::string& name) { return is_among(name, names); });
}

}  // namespace

Recipe::Recipe(const Json& value) : settings_(Settings::check(value, parameters_of(value))) {
  check_sweep(settings_.json().at("variants"));
}

std::vector<SweepAxis> Recipe::axes() const {
  std::vector<SweepAxis> result;
  for (const auto& axis : settings_.json().at("variants").items()) {
    result.push_back({.name = axis.key()});
    for (const auto& option : axis.value().items()) {
      result.back().options.push_back(option.key());
    }
  }
  return result;
}

std::vector<Variant> Recipe::variants(std::optional<int> channel_count) const {
  const std::vector<SweepAxis> kept = narrowed(axes(), settings_.texts("only"));
  const std::vector<Parameter> parameters = parameters_of(settings_.json());
  const std::vector<Settings> overrides = settings_.children("overrides");
  Json base = settings_.json();
  for (const char* shared : {"about", "variants", "overrides", "only"}) {
    base.erase(shared);
  }

  std::vector<Variant> result;
  for (std::vector<std::string>& names : combinations(kept)) {
    Json changed = base;
    for (std::size_t axis = 0; axis < kept.size(); ++axis) {
      apply_changes(changed, settings_.json().at("variants").at(kept[axis].name).at(names[axis]));
    }
    for (const Settings& rule : overrides) {
      if (holds_for(rule, names, channel_count)) {
        apply_changes(changed, rule.json().at("set"));
      }
    }
    result.push_back({.names = std::move(names), .settings = Settings::check(changed, parameters)});
  }
  return result;
}

std::size_t Recipe::sweep_size() const {
  std::size_t size = 1;
  for (const Json& axis : settings_.json().at("variants")) {
    size *= axis.size();
  }
  return size;
}

}  // namespace sulcus
