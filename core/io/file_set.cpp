#include "io/file_set.hpp"

#include "base/text.hpp"
#include "io/paths.hpp"

namespace sulcus {

FileSet::FileSet(std::span<const File> files) {
  for (const File& file : files) {
    files_.emplace(Key{lower(folder_of(file.path)), lower(file_name(file.path))}, &file);
    extensions_.emplace(lower(folder_of(file.path)), extension_of(file.path));
  }
}

const File* FileSet::find(std::string_view path) const {
  const auto [first, last] = files_.equal_range({lower(folder_of(path)), lower(file_name(path))});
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
  for (const auto& [key, file] : files_) {
    if (ends_with_path(key.first + key.second, ending)) {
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
  throw missing_companion(leader,
                          name.empty() ? concat(stem_of(leader.path), ".", extensions.front()) : std::string(name));
}

std::vector<const File*> FileSet::starting_with(std::string_view folder, std::string_view prefix) const {
  const Key start{lower(folder), lower(prefix)};
  std::vector<const File*> found;
  for (auto next = files_.lower_bound(start);
       next != files_.end() && next->first.first == start.first && next->first.second.starts_with(start.second);
       ++next) {
    found.push_back(next->second);
  }
  return found;
}

bool FileSet::has_extension(std::string_view folder, std::string_view extension) const {
  return extensions_.contains({lower(folder), std::string(extension)});
}

Error missing_companion(const File& file, std::string_view name) {
  return file_error(file.path, concat("needs its companion ", name, ". Add that file too."), ErrorCode::missing_file);
}

}  // namespace sulcus
