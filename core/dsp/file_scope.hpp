#pragma once

#include "base/settings.hpp"
#include "data/header.hpp"

namespace sulcus {

/// The setting "file", for a step that was made by looking at one recording.
Parameter file_parameter();

/// Whether a step's "file" is this recording, or is not set. The folders above the data may differ between machines,
/// so either path may be the end of the other.
bool applies_to(const Settings& step, const Header& header);

}  // namespace sulcus
