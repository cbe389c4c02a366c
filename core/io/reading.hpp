#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/settings.hpp"
#include "data/header.hpp"

namespace sulcus {

/// What the user has said of one file. What they haven't is empty.
struct FileAnswers {
  std::optional<double> rate;
  std::string unit;
  std::optional<std::uint32_t> trigger_mask;
  std::string events;
  std::string positions;
};

/// A file's own entry under "files" goes before what is said of all.
FileAnswers answers_for(std::string_view path, const Settings& reading);
void correct_identity(Identity& identity, std::string_view path, const Settings& reading);

}  // namespace sulcus
