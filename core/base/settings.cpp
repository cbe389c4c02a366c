#include "base/settings.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/validation.hpp"

namespace sulcus {
namespace {

template <class Item>
std::vector<Item> items_of(const Json& list) {
  return list.is_null() ? std::vector<Item>{} : list.get<std::vector<Item>>();
}

Interval interval_of(const Json& pair) { return {.from = pair.at(0).get<double>(), .to = pair.at(1).get<double>()}; }

}  // namespace

Settings Settings::check(const Json& value, std::span<const Parameter> parameters, const std::string& key) {
  return {std::make_shared<const Json>(checked_object(value, parameters, key)), key};
}

Settings Settings::check(const Json& component, const Family& family, const std::string& key) {
  return {std::make_shared<const Json>(checked_component(component, family, key)), key};
}

Settings Settings::parse(std::string_view json, std::span<const Parameter> parameters) {
  return check(parse_json(json, "The setting"), parameters);
}

Settings Settings::parse(std::string_view json, const Family& family) {
  return check(parse_json(json, "The setting"), family);
}

const Json& Settings::at(std::string_view name) const {
  const auto found = value_->find(name);
  if (found == value_->end()) {
    throw error(name, concat("The setting ", in_quotes(key(name)), " is not described."), ErrorCode::internal);
  }
  return *found;
}

bool Settings::has(std::string_view name) const { return value_->contains(name) && !at(name).is_null(); }
bool Settings::flag(std::string_view name) const { return at(name).get<bool>(); }
int Settings::integer(std::string_view name) const { return at(name).get<int>(); }
double Settings::number(std::string_view name) const { return at(name).get<double>(); }
std::string Settings::text(std::string_view name) const { return at(name).get<std::string>(); }
Interval Settings::interval(std::string_view name) const { return interval_of(at(name)); }
std::vector<int> Settings::integers(std::string_view name) const { return items_of<int>(at(name)); }
std::vector<double> Settings::numbers(std::string_view name) const { return items_of<double>(at(name)); }
std::vector<std::string> Settings::texts(std::string_view name) const { return items_of<std::string>(at(name)); }

std::vector<Interval> Settings::intervals(std::string_view name) const {
  std::vector<Interval> result;
  for (const Json& pair : at(name)) {
    result.push_back(interval_of(pair));
  }
  return result;
}

Settings Settings::child(std::string_view name) const { return {{value_, &at(name)}, key(name)}; }

std::vector<Settings> Settings::children(std::string_view name) const {
  std::vector<Settings> result;
  for (const Json& item : at(name)) {
    result.push_back({{value_, &item}, key_within(key(name), to_text(result.size()))});
  }
  return result;
}

std::string Settings::dump() const { return dump_json(*value_); }

std::string Settings::key(std::string_view name) const { return key_within(key_, name); }

Error Settings::error(std::string_view name, std::string message, ErrorCode code) const {
  return Error({.code = code, .message = std::move(message), .key = key(name)});
}

}  // namespace sulcus
