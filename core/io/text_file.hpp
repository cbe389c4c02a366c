#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "io/byte_source.hpp"
#include "io/host.hpp"

namespace sulcus {

bool is_utf16(std::string_view start);

/// Text in UTF-8. A byte-order mark states the encoding, and is removed.
std::string text_of_bytes(std::string bytes, const Host& host);
/// All of a header, a marker file or another small text file.
std::string read_text(const File& file, const Host& host);

/// Removes and returns what precedes the next `end`.
std::string_view take_until(std::string_view& text, char end);
/// Removes and returns the next line, which LF, CR LF or CR may end.
std::string_view take_line(std::string_view& text);

inline bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

}  // namespace sulcus
