#include "io/catalog.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/deap/published.hpp"
#include "io/identity.hpp"
#include "io/paths.hpp"
#include "io/recognition.hpp"

namespace sulcus {
namespace {

/// What operating systems and archivers leave among the data.
bool is_litter(std::string_view path) {
  return file_name(path).starts_with('.') || path.find("__MACOSX/") != std::string_view::npos;
}

/// A BIDS data set keeps earlier and later forms of its recordings, and other material, in these folders.
bool is_bids_extra(std::string_view path, const FileSet& files) {
  return std::ranges::any_of(std::array{"derivatives/", "sourcedata/", "stimuli/", "code/", "phenotype/"},
                             [&](std::string_view folder) {
                               const std::size_t at = path.find(folder);
                               return at != std::string_view::npos &&
                                      files.find(concat(path.substr(0, at), "dataset_description.json")) != nullptr;
                             });
}

/// A companion is neither a recording of its own nor a problem.
void drop_companions(std::vector<Recognised>& recordings, std::vector<Problem>& problems) {
  std::set<std::string> companions;
  for (const Recognised& recording : recordings) {
    const std::vector<File> files = recording.files();
    for (const File& file : std::span(files).subspan(1)) {
      companions.insert(file.path);
    }
  }
  std::erase_if(recordings, [&](const Recognised& recording) { return companions.contains(recording.file.path); });
  std::erase_if(problems, [&](const Problem& problem) { return companions.contains(problem.file); });
}

template <class Item>
std::vector<Identity> identities_of(const std::vector<Item>& items, const Settings& reading) {
  std::vector<std::string> paths;
  paths.reserve(items.size());
  for (const Item& item : items) {
    paths.push_back(item.file.path);
  }
  return identify(paths, reading);
}

bool comes_before(const Identity& a, const File& a_file, const Identity& b, const File& b_file) {
  for (const auto part : {&Identity::subject, &Identity::session, &Identity::run, &Identity::task}) {
    if (a.*part != b.*part) {
      return natural_less(a.*part, b.*part);
    }
  }
  return natural_less(a_file.path, b_file.path);
}

bool have_same_bytes(const File& a, const File& b) {
  constexpr std::uint64_t step = std::uint64_t{1} << 20U;
  const std::uint64_t size = a.bytes->size();
  bool same = size == b.bytes->size();
  for (std::uint64_t offset = 0; same && offset < size; offset += step) {
    same = read_bytes(a, offset, std::min(step, size - offset)) == read_bytes(b, offset, std::min(step, size - offset));
  }
  return same;
}

/// The same run twice, as from a folder and its zip file, would put test trials among the training trials.
void drop_copies(Catalog& catalog) {
  std::vector<Source> kept;
  for (Source& source : catalog.sources) {
    const auto same_part = [&](const auto& part) {
      return source.identity.*part.second == kept.back().identity.*part.second;
    };
    if (!kept.empty() && std::ranges::all_of(identity_parts, same_part) &&
        std::ranges::equal(source.files, kept.back().files, have_same_bytes)) {
      const std::string cause = concat("is a copy of ", kept.back().files.front().path, ".");
      catalog.problems.push_back(file_error(source.files.front().path, cause, ErrorCode::mismatch).problem());
    } else {
      kept.push_back(std::move(source));
    }
  }
  catalog.sources = std::move(kept);
}

void put_in_order(Catalog& catalog) {
  std::ranges::sort(catalog.sources, [](const Source& a, const Source& b) {
    return comes_before(a.identity, a.files.front(), b.identity, b.files.front());
  });
  std::ranges::sort(catalog.published, [](const PublishedFeatures& a, const PublishedFeatures& b) {
    return comes_before(a.identity, a.file, b.identity, b.file);
  });
  drop_copies(catalog);
  std::ranges::sort(catalog.problems, natural_less, &Problem::file);
}

}  // namespace

std::shared_ptr<const Reader> Source::open(const Context& context) const {
  std::unique_ptr<FileReader> reader = begin(context);
  reader->read_on(whole_file, context);
  finish(*reader, context);
  return reader;
}

Catalog make_catalog(std::span<const File> files, const Settings& reading, const Host& host) {
  const FileSet others(files);
  Catalog catalog;
  std::vector<Recognised> recordings;
  for (const File& file : files) {
    if (is_litter(file.path) || is_bids_extra(file.path, others)) {
      continue;
    }
    try {
      if (is_feature_matrix(file)) {
        catalog.published.push_back(published_features(file));
      } else if (auto recording = recognise(file, others, answers_for(file.path, reading), host)) {
        recordings.push_back(std::move(*recording));
      }
    } catch (const Error& error) {
      Problem& problem = catalog.problems.emplace_back(error.problem());
      problem.file = problem.file.empty() ? file.path : problem.file;
    }
  }
  drop_companions(recordings, catalog.problems);
  for (std::size_t index = 0; const Identity& identity : identities_of(recordings, reading)) {
    catalog.sources.push_back(source_of(std::move(recordings[index++]), identity, host));
  }
  for (std::size_t index = 0; const Identity& identity : identities_of(catalog.published, reading)) {
    catalog.published[index++].identity = identity;
  }
  put_in_order(catalog);
  return catalog;
}

}  // namespace sulcus
