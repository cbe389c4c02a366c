#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "data/header.hpp"
#include "io/byte_source.hpp"
#include "io/edf/edf_header.hpp"

namespace sulcus {

/// Fills in a header's events and segments from the time-stamped annotation lists of the records.
class EdfTimeline {
 public:
  /// All three must outlive it.
  EdfTimeline(const File& file, const EdfHeader& edf, Header& header);

  /// Reads the lists of the records before `end` that it has not read yet.
  void read_until(std::ptrdiff_t end);
  /// Records that have not been read continue the last segment.
  void finish();

 private:
  /// Returns the record's start, if its first list gives one.
  std::optional<double> take_lists(std::string_view lists);
  void take_record(std::optional<double> stamp);
  void add_events(double onset, double duration, std::string_view texts);

  const File* file_;
  const EdfHeader* edf_;
  Header* header_;
  std::vector<EdfSignal> signals_;
  std::ptrdiff_t records_read_ = 0;
  double tolerance_ = 0.5;
  double first_start_ = 0;
  double next_start_ = 0;
  double records_in_segment_ = 0;
  std::size_t unreadable_ = 0;
  bool overlaps_ = false;
};

}  // namespace sulcus
