#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "io/byte_source.hpp"
#include "io/host.hpp"

namespace sulcus {

/// What a stray byte is decoded to.
inline constexpr std::string_view stray_letter = "\uFFFD";

/// All of a side file, as UTF-8.
std::string read_text(const File& file, const Host& host);
/// The lines that end within a block as long as the longest line allowed. Throws if there is none.
std::string_view whole_lines(std::string_view block, const File& file);
/// A large text, from `offset` in `file`, in UTF-8.
struct LargeText {
  File file;
  std::uint64_t offset = 0;
};

/// `start` is some of the file's first text, decoded. Where that left its bytes as they were, the rest is used as it
/// lies.
LargeText large_text(const File& file, std::string_view start, const Host& host);
/// For a file that should be a table, and holds NUL.
Error not_text(std::string_view path);

std::string replaced(std::string_view text, std::string_view from, std::string_view to);
inline std::string without_hard_spaces(std::string_view text) { return replaced(text, "\u00A0", " "); }

/// Removes and returns what precedes the next `end`.
std::string_view take_until(std::string_view& text, char end);
/// Removes and returns the next line, which LF, CR LF or CR may end.
std::string_view take_line(std::string_view& text);

inline bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

}  // namespace sulcus
