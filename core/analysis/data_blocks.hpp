#pragma once

#include <string>
#include <vector>

#include "analysis/report.hpp"
#include "base/error.hpp"
#include "data/header.hpp"

namespace sulcus {

struct DataSummary {
  /// One for each file used.
  std::vector<Identity> identities;
  std::vector<std::string> selection_notes;
  std::vector<Problem> problems;
  std::vector<std::string> warnings;
  bool simulated = false;
};

/// The report's section on its data.
std::vector<Block> data_blocks(const DataSummary& summary);

}  // namespace sulcus
