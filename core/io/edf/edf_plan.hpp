#pragma once

#include <string>
#include <vector>

#include "io/reader.hpp"

namespace sulcus {

/// One of a recording's segments, as whole records.
struct PlannedSegment {
  double start = 0;
  Index first_record = 0;
  Index records = 0;
};

/// How a recording is laid out in records. A segment that doesn't fill its last record is padded, and marked so.
struct EdfPlan {
  double record_duration = 0;
  std::vector<Index> samples_per_record;
  std::vector<PlannedSegment> segments;
  Index records = 0;
  bool discontinuous = false;
  /// Each record's time-stamped annotation lists.
  std::vector<std::string> annotations;
};

EdfPlan plan_edf(const Header& header);

}  // namespace sulcus
