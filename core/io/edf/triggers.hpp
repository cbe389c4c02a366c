#pragma once

#include <utility>
#include <vector>

#include "io/reader.hpp"

namespace sulcus {

/// Finds where a stim channel changes to a code other than zero, as its samples pass by.
class TriggerScan {
 public:
  explicit TriggerScan(Index channel) : channel_(channel) {}

  [[nodiscard]] Index channel() const { return channel_; }
  /// Reads the samples before `end` that it has not read yet.
  void read_until(Index end, const Reader& reader, const Context& context);
  /// Adds an event for each change, unless an annotation says the same.
  void add_events(Header& header) const;

 private:
  Index channel_;
  Index samples_read_ = 0;
  float previous_ = 0;
  /// Samples and their codes.
  std::vector<std::pair<Index, float>> changes_;
};

}  // namespace sulcus
