#include "base/error.hpp"

#include <array>

#include "base/text.hpp"

namespace sulcus {

std::string_view name_of(ErrorCode code) {
  constexpr std::array names{"bad_file", "missing_file", "needs_answer", "bad_recipe",
                             "mismatch", "limit",        "numeric",      "internal"};
  return names.at(static_cast<std::size_t>(code));
}

Error file_error(std::string_view file, std::string_view cause, ErrorCode code, std::string_view key) {
  return Error({.code = code, .message = concat(file, " ", cause), .file = std::string(file), .key = std::string(key)});
}

}  // namespace sulcus
