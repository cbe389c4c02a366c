#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/tables/rows.hpp"

namespace sulcus {

struct ParsedLines {
  TableRows rows;
  /// How many came before the faulty one, or in all.
  std::uint64_t lines = 0;
  /// It continues "FILE has, in line N, ".
  std::string fault;
};

/// Reads whole lines of a table's body, and stops at the first that is faulty.
ParsedLines parse_lines(std::string_view text, const TableLayout& layout);

}  // namespace sulcus
