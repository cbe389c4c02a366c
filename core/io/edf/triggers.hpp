#pragma once

#include "io/file_reader.hpp"

namespace sulcus {

/// Adds an event for each change of a stim channel to a code other than zero, unless an annotation says the same.
void add_triggers(FileReader& reader, const Context& context);

}  // namespace sulcus
