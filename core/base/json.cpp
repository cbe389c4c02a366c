#include "base/json.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace sulcus {

Json parse_json(std::string_view text, std::string_view what) {
  constexpr int deepest = 64;
  // Objects keep their keys in order by a plain list, so each new key costs a search of those before it.
  constexpr int most_keys = 20'000;
  std::vector<int> keys_at_depth(deepest + 2);
  const auto check_limits = [&](int depth, Json::parse_event_t event, const Json& /*value*/) {
    if (depth > deepest) {
      throw Error(ErrorCode::limit, concat(what, " is nested more than ", deepest, " levels deep."));
    }
    if (event == Json::parse_event_t::object_start) {
      keys_at_depth[depth + 1] = 0;
    } else if (event == Json::parse_event_t::key && ++keys_at_depth[depth] > most_keys) {
      throw Error(ErrorCode::limit, concat(what, " has an object with more than ", most_keys, " keys."));
    }
    return true;
  };
  try {
    return Json::parse(text.data(), text.data() + text.size(), check_limits);
  } catch (const Json::exception& failure) {
    const std::string_view cause = failure.what();
    throw Error(ErrorCode::bad_file, concat(what, " is not valid JSON:", cause.substr(cause.find(']') + 1), "."));
  }
}

std::string dump_json(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace sulcus
