#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "base/context.hpp"
#include "base/matrix.hpp"
#include "data/header.hpp"

namespace sulcus {

/// An opened recording whose samples are still in its file.
class Reader {
 public:
  virtual ~Reader() = default;

  [[nodiscard]] virtual const Header& header() const = 0;
  /// A channel's length at its own rate, over all segments.
  [[nodiscard]] virtual Index samples(Index channel) const = 0;
  /// `count` samples from `first` of channels that share a rate, a row each, less their offsets.
  [[nodiscard]] virtual Signals read(std::span<const Index> channels, Index first, Index count,
                                     const Context& context) const = 0;
  /// What it keeps in memory, where a format can't be read by range.
  [[nodiscard]] virtual std::size_t bytes_held() const { return 0; }
  /// EDF's patient, recording, date and time fields as they stand in the file, or nothing. Only an export asks for
  /// them.
  [[nodiscard]] virtual std::string patient_fields() const { return {}; }
};

}  // namespace sulcus
