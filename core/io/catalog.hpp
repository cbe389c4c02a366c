#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "base/error.hpp"
#include "base/settings.hpp"
#include "data/features.hpp"
#include "data/header.hpp"
#include "io/byte_source.hpp"
#include "io/file_reader.hpp"
#include "io/host.hpp"

namespace sulcus {

/// A recording that has been recognised and paired with its companions, but not yet parsed.
struct Source {
  /// The file that leads it, then its companions.
  std::vector<File> files;
  std::string format;
  Identity identity;
  std::function<std::unique_ptr<FileReader>(const Context&)> begin;
  /// Follows `begin` and `FileReader::read_on`. The header then has the identity, the electrodes' names and positions,
  /// and the events' meanings.
  std::function<void(FileReader&, const Context&)> finish;

  /// All of that at once.
  [[nodiscard]] std::shared_ptr<const Reader> open(const Context& context) const;
};

/// Relative wavelet energies that someone else computed: a row for each trial of one subject.
struct PublishedFeatures {
  File file;
  Identity identity;
  int level = 0;
  double duration = 0;
  std::function<Features()> load;
};

struct Catalog {
  /// By subject, session, run, task and path, in natural order, whatever order the files came in.
  std::vector<Source> sources;
  std::vector<PublishedFeatures> published;
  /// Files that look like recordings but can't be used. Others, such as a README, are passed over.
  std::vector<Problem> problems;
};

/// The settings under a recipe's "data.reading": a pattern for names, corrections, and answers that files don't give.
const std::vector<Parameter>& reading_parameters();

/// Reads only the first bytes of each file. `host` must outlive the catalog.
Catalog make_catalog(std::span<const File> files, const Settings& reading, const Host& host);

}  // namespace sulcus
