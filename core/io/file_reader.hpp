#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "io/reader.hpp"

namespace sulcus {

inline constexpr std::uint64_t whole_file = std::numeric_limits<std::uint64_t>::max();

/// A format's reader. The catalog completes its header before anyone else sees it.
class FileReader : public Reader {
 public:
  [[nodiscard]] const Header& header() const final { return header_; }
  [[nodiscard]] Header& draft() { return header_; }

  /// Where events and gaps lie all through the file, it looks for them in about `bytes` more of it. Returns the share
  /// that has been looked through.
  virtual double read_on(std::uint64_t /*bytes*/, const Context& /*context*/) { return 1; }
  /// Puts what has been found into the header. It ends the search: the rest counts as having no events or gaps.
  virtual void settle() {}

 protected:
  /// Throws unless the channels exist, share a rate and hold that range.
  void check_request(std::span<const Index> channels, Index first, Index count) const;

 private:
  Header header_;
};

/// Throws, and names the file, unless a recording could have this rate.
double checked_rate(std::string_view path, double rate);

/// The offset to carry for a voltage that starts at this level: zero, unless float32 arithmetic would suffer from it.
double offset_for(double level);
/// Sets each voltage's offset from its first sample.
void carry_offsets(FileReader& reader, const Context& context);

/// Starts a new segment at each of these times, in seconds from the first sample.
void split_segments(Header& header, std::vector<double> times);

}  // namespace sulcus
