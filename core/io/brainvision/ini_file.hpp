#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/byte_source.hpp"
#include "io/host.hpp"

namespace sulcus {

/// A BrainVision header or marker file. Sections and keys are asked for in lower case.
class IniFile {
 public:
  IniFile(const File& file, const Host& host);

  /// Empty where there is no such entry.
  [[nodiscard]] std::string text(std::string_view section, std::string_view key) const;
  /// A section's values in the file's order.
  [[nodiscard]] std::vector<std::string> values(std::string_view section) const;

 private:
  std::vector<std::pair<std::string, std::string>> entries_;
  std::map<std::string, std::size_t> by_key_;
};

/// The `count` first fields of an entry, of which missing ones are empty.
std::vector<std::string> entry_fields(std::string_view entry, std::size_t count);

}  // namespace sulcus
