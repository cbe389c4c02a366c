#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/parameter.hpp"

namespace sulcus {

struct Interval {
  double from = 0;
  double to = 0;
};

/// A checked part of a recipe, with every default filled in. Immutable, cheap to copy and safe to share among threads.
/// Read settings once, ahead of a loop: each read looks its name up.
class Settings {
 public:
  /// Checks an object against `parameters`. `key` is where it stands in the recipe, for messages.
  static Settings check(const Json& value, std::span<const Parameter> parameters, const std::string& key = {});
  static Settings check(const Json& component, const Family& family, const std::string& key = {});
  static Settings parse(std::string_view json, std::span<const Parameter> parameters);
  /// `Settings::parse(R"({"type": "knn", "k": 3})", classifiers())`
  static Settings parse(std::string_view json, const Family& family);

  /// False where an optional setting is null.
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  [[nodiscard]] int integer(std::string_view name) const;
  [[nodiscard]] double number(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name) const;
  [[nodiscard]] Interval interval(std::string_view name) const;
  /// A list that is null reads as empty.
  [[nodiscard]] std::vector<int> integers(std::string_view name) const;
  [[nodiscard]] std::vector<double> numbers(std::string_view name) const;
  [[nodiscard]] std::vector<Interval> intervals(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
  [[nodiscard]] Settings child(std::string_view name) const;
  [[nodiscard]] std::vector<Settings> children(std::string_view name) const;
  /// Which member of its family a component is.
  [[nodiscard]] std::string type() const { return text("type"); }

  [[nodiscard]] const Json& json() const { return *value_; }
  /// Equal settings give equal text, so it serves as a cache key.
  [[nodiscard]] std::string dump() const;
  /// The path of a setting from the top of the recipe, such as "steps.2.low".
  [[nodiscard]] std::string key(std::string_view name = {}) const;
  /// An error that the page shows beside the setting.
  [[nodiscard]] Error error(std::string_view name, std::string message, ErrorCode code = ErrorCode::mismatch) const;

 private:
  Settings(std::shared_ptr<const Json> value, std::string key) : value_(std::move(value)), key_(std::move(key)) {}
  [[nodiscard]] const Json& at(std::string_view name) const;

  std::shared_ptr<const Json> value_;
  std::string key_;
};

/// Sets the value at a dotted path. In a list, a part is an index or an item's name or type: "steps.filter.low".
void set_at(Json& root, std::string_view path, const Json& value);

}  // namespace sulcus
