#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "base/parameter.hpp"

namespace sulcus {

/// These give the value in its one standard form: every key, in the described order and spelling.
Json checked_object(const Json& value, std::span<const Parameter> parameters, const std::string& key);
Json checked_component(const Json& value, const Family& family, const std::string& key);

/// An object's member, in any letter case; null if there is none.
const Json* member(const Json& object, std::string_view name);
std::string key_within(std::string_view parent, std::string_view name);

}  // namespace sulcus
