#pragma once

#include "data/header.hpp"
#include "io/byte_source.hpp"
#include "io/edf/edf_header.hpp"

namespace sulcus {

/// Fills in the events and segments, from the time-stamped annotation lists of every record.
void read_edf_timeline(const File& file, const EdfHeader& edf, Header& header);

}  // namespace sulcus
