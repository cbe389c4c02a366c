#include <nlohmann/json.hpp>

#include "base/settings.hpp"
#include "base/text.hpp"
#include "base/validation.hpp"

namespace sulcus {
namespace {

bool is_called(const Json& item, const std::string& part) {
  const auto is_part = [&](const Json* text) {
    return text != nullptr && text->is_string() && equal_ignoring_case(text->get_ref<const std::string&>(), part);
  };
  return is_part(&item) || is_part(member(item, "name")) || is_part(member(item, "type"));
}

/// An index one past the end adds an item. A name finds the last of its kind, so that steps put in front of a recipe's
/// own don't capture its variants' changes.
Json* item_in(Json& list, const std::string& part) {
  for (std::size_t index = list.size() + 1; index-- > 0;) {
    if (part == to_text(index) || (index < list.size() && is_called(list[index], part))) {
      return &list[index];
    }
  }
  return nullptr;
}

Json* child_of(Json& parent, const std::string& part) {
  if (parent.is_array()) {
    return item_in(parent, part);
  }
  if (parent.is_string()) {
    parent = Json{{"type", parent}};
  }
  if (!parent.is_object() && !parent.is_null()) {
    return nullptr;
  }
  for (const auto& item : parent.items()) {
    if (equal_ignoring_case(item.key(), part)) {
      return &item.value();
    }
  }
  return &parent[part];
}

}  // namespace

void set_at(Json& root, std::string_view path, const Json& value) {
  constexpr std::size_t longest = 32;
  const std::vector<std::string> parts = split(path, '.');
  Json* parent = &root;
  Json* place = &root;
  for (const std::string& part : parts) {
    parent = place;
    place = parts.size() > longest ? nullptr : child_of(*parent, part);
    if (place == nullptr) {
      throw Error({.code = ErrorCode::bad_recipe,
                   .message = concat("The recipe has no ", in_quotes(part), " to set in ", in_quotes(path), "."),
                   .key = std::string(path)});
    }
  }
  if (parts.back() == "type" && *place != value) {
    // The old component's settings mean nothing to the new one.
    *parent = Json{{"type", value}};
  } else {
    *place = value;
  }
}

}  // namespace sulcus
