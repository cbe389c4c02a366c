#pragma once

#include <cstdint>

#include "io/arrays/stored_array.hpp"
#include "io/host.hpp"

namespace sulcus {

struct AsciiLayout {
  std::uint64_t channels = 0;
  /// A line is a channel, not a sample.
  bool vectorized = false;
  std::int64_t skip_lines = 0;
  std::int64_t skip_columns = 0;
  bool decimal_comma = false;
};

/// Channels × samples, in memory.
StoredArray read_ascii_data(const File& file, const AsciiLayout& layout, const Host& host);

}  // namespace sulcus
