#include "base/validation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

[[noreturn]] void refuse(const std::string& key, std::string_view cause) {
  const std::string subject = key.empty() ? "The recipe" : "The setting " + in_quotes(key);
  throw Error({.code = ErrorCode::bad_recipe, .message = concat(subject, " ", cause), .key = key});
}

void expect(bool holds, std::string_view expected, const Json& value, const std::string& key) {
  if (!holds) {
    constexpr std::size_t shown = 60;
    refuse(key, concat("must be ", expected, ", but is ", dump_json(value).substr(0, shown), "."));
  }
}

std::string range_of(const Parameter& parameter) {
  const std::string unit = parameter.unit.empty() ? "" : " " + parameter.unit;
  if (std::isinf(parameter.max)) {
    return concat("at least ", parameter.min, unit);
  }
  return std::isinf(parameter.min) ? concat("at most ", parameter.max, unit)
                                   : concat("from ", parameter.min, " to ", parameter.max, unit);
}

Json checked_number(const Json& value, const Parameter& parameter, const std::string& key) {
  expect(value.is_number(), "a number", value, key);
  const double number = value.get<double>();
  if (number < parameter.min || number > parameter.max) {
    expect(false, range_of(parameter), value, key);
  }
  return number;
}

Json checked_integer(const Json& value, const Parameter& parameter, const std::string& key) {
  const double number = checked_number(value, parameter, key).get<double>();
  expect(number == std::floor(number), "a whole number", value, key);
  expect(std::abs(number) <= std::numeric_limits<int>::max(), "below two thousand million", value, key);
  return static_cast<int>(number);
}

Json checked_text(const Json& value, const Parameter& /*parameter*/, const std::string& key) {
  expect(value.is_string() || value.is_number_integer(), "a text", value, key);
  return value.is_string() ? value : Json(dump_json(value));
}

Json checked_choice(const Json& value, const Parameter& parameter, const std::string& key) {
  const auto text = checked_text(value, parameter, key).get<std::string>();
  const auto found = std::ranges::find_if(parameter.choices,
                                          [&](const std::string& choice) { return equal_ignoring_case(choice, text); });
  if (found == parameter.choices.end()) {
    expect(false, "one of " + join(parameter.choices, ", "), value, key);
  }
  return *found;
}

Json checked_interval(const Json& value, const Parameter& parameter, const std::string& key) {
  expect(value.is_array() && value.size() == 2, "a pair [from, to]", value, key);
  Json pair = Json::array({checked_number(value[0], parameter, key), checked_number(value[1], parameter, key)});
  expect(pair[0].get<double>() <= pair[1].get<double>(), "a pair with the lower number first", value, key);
  return pair;
}

Json checked_group(const Json& value, const Parameter& parameter, const std::string& key) {
  return checked_object(value, parameter.fields, key);
}

Json checked_member(const Json& value, const Parameter& parameter, const std::string& key) {
  return checked_component(value, *parameter.family, key);
}

using Check = Json (*)(const Json&, const Parameter&, const std::string&);

/// A single item counts as a list of one.
Json checked_list(Check check_item, const Json& value, const Parameter& parameter, const std::string& key) {
  if (!value.is_array()) {
    return Json::array({check_item(value, parameter, key)});
  }
  Json list = Json::array();
  for (const Json& item : value) {
    list.push_back(check_item(item, parameter, key_within(key, to_text(list.size()))));
  }
  return list;
}

Json checked_value(const Json& value, const Parameter& parameter, const std::string& key) {
  switch (parameter.type) {
    case ValueType::flag:
      expect(value.is_boolean(), "true or false", value, key);
      return value;
    case ValueType::integer:
      return checked_integer(value, parameter, key);
    case ValueType::number:
      return checked_number(value, parameter, key);
    case ValueType::text:
      return checked_text(value, parameter, key);
    case ValueType::choice:
      return checked_choice(value, parameter, key);
    case ValueType::interval:
      return checked_interval(value, parameter, key);
    case ValueType::integers:
      return checked_list(checked_integer, value, parameter, key);
    case ValueType::numbers:
      return checked_list(checked_number, value, parameter, key);
    case ValueType::intervals:
      return checked_list(checked_interval, value, parameter, key);
    case ValueType::texts:
    case ValueType::channels:
    case ValueType::events:
      return checked_list(parameter.choices.empty() ? checked_text : checked_choice, value, parameter, key);
    case ValueType::group:
      return checked_group(value, parameter, key);
    case ValueType::groups:
      return checked_list(checked_group, value, parameter, key);
    case ValueType::component:
      return checked_member(value, parameter, key);
    case ValueType::components:
      return checked_list(checked_member, value, parameter, key);
    case ValueType::object:
      break;
  }
  return value;
}

Json checked_or_default(const Json* given, const Parameter& parameter, const std::string& key) {
  if (given != nullptr && !given->is_null()) {
    return checked_value(*given, parameter, key);
  }
  if (parameter.initial.empty()) {
    refuse(key, concat("is missing. ", parameter.help));
  }
  return parameter.initial == "null" ? Json() : checked_value(parse_json(parameter.initial, key), parameter, key);
}

void refuse_unknown_keys(const Json& given, const Json& known, const std::string& key) {
  for (const auto& item : given.items()) {
    const Json* first_spelling = member(given, item.key());
    if (first_spelling != &item.value()) {
      refuse(key_within(key, item.key()), "is given twice, in different letter case.");
    }
    if (member(known, item.key()) == nullptr) {
      std::vector<std::string> names;
      for (const auto& setting : known.items()) {
        names.push_back(setting.key());
      }
      refuse(key_within(key, item.key()),
             names.empty() ? "is unknown."
                           : concat("is unknown. Did you mean ", in_quotes(by_likeness(item.key(), names)[0]), "?"));
    }
  }
}

Json with_members(Json result, const Json& value, std::span<const Parameter> parameters, const std::string& key) {
  for (const Parameter& parameter : parameters) {
    result[parameter.name] = nullptr;
  }
  // A misspelt key explains a missing one, so it is reported first.
  refuse_unknown_keys(value, result, key);
  for (const Parameter& parameter : parameters) {
    result[parameter.name] =
        checked_or_default(member(value, parameter.name), parameter, key_within(key, parameter.name));
  }
  return result;
}

}  // namespace

Json checked_object(const Json& value, std::span<const Parameter> parameters, const std::string& key) {
  expect(value.is_object(), "an object", value, key);
  return with_members(Json::object(), value, parameters, key);
}

Json checked_component(const Json& value, const Family& family, const std::string& key) {
  const Json* type = value.is_string() ? &value : member(value, "type");
  expect(type != nullptr && type->is_string(), concat("a ", family.name(), "'s name, or an object with its \"type\""),
         value, key);
  const Spec& spec = family.spec(type->get<std::string>(), key);
  const Json no_settings = Json::object();
  return with_members({{"type", spec.name}}, value.is_object() ? value : no_settings, spec.parameters, key);
}

const Json* member(const Json& object, std::string_view name) {
  if (object.is_object()) {
    for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
      if (equal_ignoring_case(key, name)) {
        return &value;
      }
    }
  }
  return nullptr;
}

std::string key_within(std::string_view parent, std::string_view name) {
  return concat(parent, parent.empty() || name.empty() ? "" : ".", name);
}

}  // namespace sulcus
