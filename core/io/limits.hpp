#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sulcus {

/// How much of something a file may hold. docs/formats.md lists them all.
struct Limit {
  std::uint64_t most;
  std::string_view what;
};

namespace limits {

inline constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20U;

inline constexpr Limit channels{4096, "channels"};
inline constexpr Limit columns{channels.most, "channels (a column each)"};
inline constexpr Limit samples{2'000'000'000, "samples in a channel"};
inline constexpr Limit events{2'000'000, "events"};
inline constexpr Limit segments{1'000'000, "segments"};
inline constexpr Limit record_bytes{512 * mebibyte, "bytes in a data record"};
inline constexpr Limit unpacked_bytes{1536 * mebibyte, "bytes of data to hold in memory"};
inline constexpr Limit side_file_bytes{128 * mebibyte, "bytes of text"};
inline constexpr Limit decoded_bytes{500 * mebibyte, "bytes of text to decode"};
inline constexpr Limit line_bytes{4 * mebibyte, "bytes in a line"};
inline constexpr Limit nesting{64, "levels of nesting"};
inline constexpr Limit values{1'000'000, "separate values"};

}  // namespace limits

/// Throws an error that names the file and the limit.
void check_limit(std::string_view file, double amount, const Limit& limit);

}  // namespace sulcus
