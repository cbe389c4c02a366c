#include "io/file_set.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/paths.hpp"

namespace sulcus {

FileSet::FileSet(std::span<const File> files) {
  for (const File& file : files) {
    by_lower_path_.emplace(lower(file.path), &file);
  }
}

const File* FileSet::find(std::string_view path) const {
  const auto [first, last] = by_lower_path_.equal_range(lower(path));
  for (auto match = first; match != last; ++match) {
    if (match->second->path == path) {
      return match->second;
    }
  }
  return first == last ? nullptr : first->second;
}

const File* FileSet::find_named(std::string_view name, const File& near) const {
  if (const File* beside = find(concat(folder_of(near.path), name))) {
    return beside;
  }
  const std::string ending = lower(name);
  for (const auto& [path, file] : by_lower_path_) {
    if (ends_with_path(path, ending)) {
      return file;
    }
  }
  return nullptr;
}

const File& FileSet::companion(const File& leader, std::string_view stored_name,
                               std::span<const std::string_view> extensions) const {
  // Some programs store the folder that the file once had, in Windows' spelling or not.
  const std::string_view name = stored_name.substr(stored_name.find_last_of("/\\") + 1);
  if (const File* named = find(concat(folder_of(leader.path), name))) {
    return *named;
  }
  const std::string_view stem = without_extension(leader.path);
  if (const File* renamed = find(concat(stem, ".", extension_of(name)))) {
    return *renamed;
  }
  for (const std::string_view extension : extensions) {
    if (const File* renamed = find(concat(stem, ".", extension))) {
      return *renamed;
    }
  }
  const std::string wanted = name.empty() ? concat(stem_of(leader.path), ".", extensions.front()) : std::string(name);
  throw file_error(leader.path, concat("needs its companion ", wanted, ". Add that file too."),
                   ErrorCode::missing_file);
}

std::vector<const File*> FileSet::starting_with(std::string_view folder, std::string_view prefix) const {
  const std::string start = lower(concat(folder, prefix));
  std::vector<const File*> found;
  for (auto next = by_lower_path_.lower_bound(start); next != by_lower_path_.end() && next->first.starts_with(start);
       ++next) {
    if (folder_of(next->second->path) == folder) {
      found.push_back(next->second);
    }
  }
  return found;
}

}  // namespace sulcus
