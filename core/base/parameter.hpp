#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace sulcus {

class Family;

enum class ValueType : std::uint8_t {
  flag,
  integer,
  number,
  text,
  choice,      ///< One of `choices`.
  interval,    ///< [from, to], in order.
  integers,    ///< A list; `min` and `max` hold for each.
  numbers,     ///< A list; `min` and `max` hold for each.
  intervals,   ///< A list of [from, to].
  texts,       ///< A list; whole numbers count as text.
  channels,    ///< Texts that name channels, which the page lets people pick on a head.
  events,      ///< Texts that name events, which the page offers from the recordings.
  group,       ///< An object with `fields`.
  groups,      ///< A list of such objects.
  component,   ///< {"type": NAME, ...} for a member of `family`, or just NAME.
  components,  ///< A list of such members.
  object,      ///< Free-form: its owner checks it.
};

/// The one description of a setting. Validation, forms, the JSON Schema, help and the reference all come from it.
struct Parameter {
  std::string name;
  ValueType type = ValueType::number;
  /// The default, as JSON text. Empty makes the setting required, and "null" optional.
  std::string initial;
  std::string unit;
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  std::vector<std::string> choices;
  std::vector<Parameter> fields;
  const Family* family = nullptr;
  /// Forms fold it away.
  bool advanced = false;
  std::string help;
};

/// Describes a step, a model or any other component that a recipe can name.
struct Spec {
  std::string name;
  std::string title;
  std::string help;
  /// A sentence for the report's method, in which {name} stands for that parameter's value. A part in square brackets
  /// is left out where a parameter inside it is not set.
  std::string method;
  std::string citation;
  /// It rescales a recording by that recording's own unlabelled statistics, which the report must flag.
  bool adapts = false;
  std::vector<Parameter> parameters;
};

/// The components that can stand in one place of a recipe, such as the classifiers.
class Family {
 public:
  explicit Family(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  /// In order of name.
  [[nodiscard]] const std::vector<Spec>& specs() const { return specs_; }
  /// Throws for an unknown name, and suggests the nearest.
  [[nodiscard]] const Spec& spec(const std::string& name, const std::string& key = {}) const;

 protected:
  void describe(Spec spec);

 private:
  std::string name_;
  std::vector<Spec> specs_;
};

}  // namespace sulcus
