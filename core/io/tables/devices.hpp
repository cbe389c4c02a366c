#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/tables/grid.hpp"

namespace sulcus {

/// What a table's titles say, or what is known of the program that wrote it.
struct TableFacts {
  std::vector<Heading> headings;
  std::optional<double> rate;
  /// Of EEG columns whose headings give none.
  std::string unit;
};

/// Knows OpenBCI, Emotiv, Muse and the grasp-and-lift tables, and titles such as "Sampling rate: 250 Hz".
TableFacts facts_of(const TableGrid& grid);

/// The first column holds ids such as "subj1_series1_1068".
bool has_kaggle_ids(const TableGrid& grid);

}  // namespace sulcus
