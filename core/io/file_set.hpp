#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "io/byte_source.hpp"

namespace sulcus {

/// Finds companions among the user's files. Letter case counts only where it tells two files apart.
class FileSet {
 public:
  /// `files` must outlive it.
  explicit FileSet(std::span<const File> files);

  [[nodiscard]] const File* find(std::string_view path) const;
  /// A file that the user named by its path or the end of it: one beside `near` if there is one.
  [[nodiscard]] const File* find_named(std::string_view name, const File& near) const;
  /// The companion that `leader` names, or else the one with the leader's stem and one of `extensions`. Throws a
  /// request for it if there is neither.
  [[nodiscard]] const File& companion(const File& leader, std::string_view stored_name,
                                      std::span<const std::string_view> extensions) const;
  /// Those directly in a folder whose names start with `prefix`.
  [[nodiscard]] std::vector<const File*> starting_with(std::string_view folder, std::string_view prefix) const;
  [[nodiscard]] bool has_extension(std::string_view folder, std::string_view extension) const;

 private:
  /// A folder and a name, in lower case.
  using Key = std::pair<std::string, std::string>;

  std::multimap<Key, const File*> files_;
  std::set<Key> extensions_;
};

Error missing_companion(const File& file, std::string_view name);

}  // namespace sulcus
