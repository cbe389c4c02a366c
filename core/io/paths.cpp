#include "io/paths.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace sulcus {

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

std::string_view without_extension(std::string_view path) {
  return path.substr(0, folder_of(path).size() + stem_of(path).size());
}

std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.rfind('.'));
}

std::string extension_of(std::string_view path) {
  return lower(path.substr(std::min(without_extension(path).size() + 1, path.size())));
}

bool ends_with_path(std::string_view path, std::string_view ending) {
  return path.ends_with(ending) && (path.size() == ending.size() || path[path.size() - ending.size() - 1] == '/');
}

}  // namespace sulcus
