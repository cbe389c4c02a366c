#pragma once

#include "data/header.hpp"
#include "io/tables/layout.hpp"
#include "io/tables/rows.hpp"

namespace sulcus {

/// Each gap starts a segment, so that no filter or epoch crosses it. What was lost counts as time, so that events from
/// a separate table still meet their samples.
void split_at_gaps(const TableLayout& layout, const TableRows& rows, double rate, Header& header);

}  // namespace sulcus
