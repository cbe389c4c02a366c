#include "analysis/files/file_request.hpp"

#include <algorithm>

namespace sulcus {

Parameter reading_parameter() {
  return {.name = "reading",
          .type = ValueType::group,
          .initial = "{}",
          .fields = reading_parameters(),
          .help = "How to read the files."};
}

std::vector<Parameter> recording_parameters(std::vector<Parameter> more) {
  more.insert(more.begin(),
              {{.name = "path", .type = ValueType::text, .help = "The recording's path."}, reading_parameter()});
  return more;
}

const Source& source_at(const Catalog& catalog, std::string_view path) {
  const Source* owner = nullptr;
  for (const Source& source : catalog.sources) {
    if (source.files.front().path == path) {
      return source;
    }
    if (owner == nullptr && std::ranges::find(source.files, path, &File::path) != source.files.end()) {
      owner = &source;
    }
  }
  if (owner != nullptr) {
    return *owner;
  }
  if (const auto problem = std::ranges::find(catalog.problems, path, &Problem::file);
      problem != catalog.problems.end()) {
    throw Error(*problem);
  }
  throw file_error(path, "is no recording in a format that Sulcus reads.");
}

}  // namespace sulcus
