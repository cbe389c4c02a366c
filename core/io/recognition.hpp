#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/catalog.hpp"
#include "io/format.hpp"
#include "io/side_files/side_files.hpp"

namespace sulcus {

/// A file that leads a recording, with all that opening it takes.
struct Recognised {
  File file;
  std::string format;
  std::vector<File> companions;
  SideFiles side_files;
  FileAnswers answers;

  /// The leader comes first.
  [[nodiscard]] std::vector<File> files() const;
};

/// Nothing for a file that is no recording. Throws for one whose name or content says that it should be.
std::optional<Recognised> recognise(const File& file, const FileSet& others, const FileAnswers& answers,
                                    const Host& host);

Source source_of(Recognised recognised, const Identity& identity, const Host& host);

}  // namespace sulcus
