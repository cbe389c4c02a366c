#pragma once

#include <string>
#include <string_view>

namespace sulcus {

/// "a/b.edf" gives "b.edf".
std::string_view file_name(std::string_view path);
/// "a/b.edf" gives "a/", and "b.edf" nothing.
std::string_view folder_of(std::string_view path);
/// "a/b.edf" gives "a/b".
std::string_view without_extension(std::string_view path);
/// "a/b.edf" gives "b".
std::string_view stem_of(std::string_view path);
/// "a/b.EDF" gives "edf".
std::string extension_of(std::string_view path);
/// Whether `ending` is the path, or its last parts.
bool ends_with_path(std::string_view path, std::string_view ending);

}  // namespace sulcus
