#include "dsp/file_scope.hpp"

#include "io/paths.hpp"

namespace sulcus {

Parameter file_parameter() {
  return {.name = "file",
          .type = ValueType::text,
          .initial = "null",
          .help = "The path, or the end of the path, of the one recording that this is for. Without it, all of them."};
}

bool applies_to(const Settings& step, const Header& header) {
  if (!step.has("file")) {
    return true;
  }
  const std::string wanted = step.text("file");
  const std::string& path = header.path.empty() ? header.name : header.path;
  return ends_with_path(path, wanted) || ends_with_path(wanted, path);
}

}  // namespace sulcus
