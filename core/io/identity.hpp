#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/settings.hpp"
#include "data/header.hpp"

namespace sulcus {

inline constexpr std::array<std::pair<std::string_view, std::string Identity::*>, 4> identity_parts{{
    {"subject", &Identity::subject},
    {"session", &Identity::session},
    {"task", &Identity::task},
    {"run", &Identity::run},
}};

/// "007" becomes "7". Anything but a number stays as it is.
std::string without_leading_zeros(std::string_view text);

/// What a path spells out: "S015R04", "sub-15/…_run-4", "subj15_series4", "Participant 15/day 2/…".
Identity identity_in_path(std::string_view path);

/// Whose recording each path is, from the user's corrections, their pattern, or what the path spells out. Failing
/// those, the subject is the folder that sets the file apart, or else the file's name, with a last number as the run.
std::vector<Identity> identify(std::span<const std::string> paths, const Settings& reading);

}  // namespace sulcus
