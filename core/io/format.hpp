#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/context.hpp"
#include "base/registry.hpp"
#include "io/byte_source.hpp"
#include "io/file_reader.hpp"
#include "io/file_set.hpp"
#include "io/host.hpp"
#include "io/reading.hpp"

namespace sulcus {

/// A file whose format is still to be told.
struct UnknownFile {
  const File& file;
  /// Its first few kilobytes.
  std::string_view start;
  const FileSet& others;
  const FileAnswers& answers;
  const Host& host;
};

struct Opening {
  const File& file;
  /// As the format's `companions` gave them.
  std::span<const File> companions;
  const FileAnswers& answers;
  const Host& host;
  const Context& context;
};

struct Format {
  /// A file with one of these endings that no format recognises is a problem, whose cause is `otherwise`.
  std::vector<std::string> extensions;
  std::string otherwise;
  /// A file with one of these is of no use without its leader.
  std::vector<std::string> companion_extensions;
  /// It may throw for a file of its format that can't be used.
  bool (*recognises)(const UnknownFile&) = nullptr;
  /// Optional. It throws a request for one that is missing.
  std::vector<File> (*companions)(const UnknownFile&) = nullptr;
  std::unique_ptr<FileReader> (*open)(const Opening&) = nullptr;
  /// Optional. The last change to the header, once it has the side files' events.
  void (*after_side_files)(Header&) = nullptr;
};

inline Registry<Format>& formats() {
  static Registry<Format> registry("format");
  return registry;
}

}  // namespace sulcus
