#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace sulcus {

/// Only declared here: the full header is slow to compile, and `Settings` serves most code.
using Json = nlohmann::ordered_json;

/// Refuses deep nesting. `what` names the text in messages: "The recipe".
Json parse_json(std::string_view text, std::string_view what);
/// Stray bytes in strings become U+FFFD, and numbers that aren't finite become null.
std::string dump_json(const Json& value);

}  // namespace sulcus
