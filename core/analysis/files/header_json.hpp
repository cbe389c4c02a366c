#pragma once

#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "data/header.hpp"

namespace sulcus {

template <class Items, class Describe>
Json array_of(const Items& items, const Describe& describe) {
  Json array = Json::array();
  for (const auto& item : items) {
    array.push_back(describe(item));
  }
  return array;
}

/// The JS API's `HeaderInfo`.
Json to_json(const Header& header);
Json to_json(const Identity& identity);

}  // namespace sulcus
