#pragma once

#include <vector>

#include "data/header.hpp"
#include "io/format.hpp"
#include "io/tables/grid.hpp"
#include "io/tables/rows.hpp"

namespace sulcus {

/// The "_events" table beside a grasp-and-lift "_data" table, if there is one.
std::vector<File> find_kaggle_events(const UnknownFile& candidate);

/// Each run of ones in the opening's companion becomes an event. Throws unless its ids are those of the data.
void add_kaggle_events(const Opening& opening, const TableGrid& data_grid, const TableRows& data, Header& header);

}  // namespace sulcus
