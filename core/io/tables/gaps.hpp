#pragma once

#include "data/header.hpp"
#include "io/tables/layout.hpp"
#include "io/tables/rows.hpp"

namespace sulcus {

/// Each gap starts a segment, so that no filter or epoch crosses it. Until `close_gaps`, what was lost counts as time,
/// so that events from a separate table meet their samples.
void split_at_gaps(const TableLayout& layout, const TableRows& rows, double rate, Header& header);
/// Lays the segments end to end. Events stay on their samples, and one within a gap goes to the next.
void close_gaps(Header& header);

}  // namespace sulcus
