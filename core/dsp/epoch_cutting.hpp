#pragma once

#include <span>
#include <string_view>

#include "base/settings.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// Throws beside the step if an earlier one has cut epochs.
void require_continuous(const Recording& recording, const Settings& step);

/// These pieces of the recording as the items of `epochs`; a short one is filled up with zeros. It warns of newly
/// dropped epochs, and throws, naming the recipe key, if none is left.
Recording cut_epochs(const Recording& recording, Epochs epochs, std::span<const Stretch> pieces, std::string_view key);

}  // namespace sulcus
