#include "io/catalog.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/format.hpp"
#include "io/identity.hpp"
#include "io/labels.hpp"
#include "io/meanings.hpp"
#include "io/paths.hpp"

namespace sulcus {
namespace {

constexpr std::size_t probe_bytes = 4096;

/// What operating systems and archivers leave among the data.
bool is_litter(std::string_view path) {
  return file_name(path).starts_with('.') || path.find("__MACOSX/") != std::string_view::npos;
}

std::optional<Source> recognise(const Candidate& candidate) {
  for (const Spec& spec : formats().specs()) {
    const Format& format = formats()[spec.name];
    if (format.recognises(candidate)) {
      Source source{.files = {candidate.file}, .format = spec.name};
      if (format.companions != nullptr) {
        std::ranges::move(format.companions(candidate), std::back_inserter(source.files));
      }
      return source;
    }
  }
  return std::nullopt;
}

void refuse_by_extension(const File& file) {
  const std::string extension = extension_of(file.path);
  for (const Spec& spec : formats().specs()) {
    const Format& format = formats()[spec.name];
    if (std::ranges::find(format.extensions, extension) != format.extensions.end()) {
      throw file_error(file.path, file.bytes->size() == 0 ? "is empty." : format.otherwise);
    }
  }
}

void add_file(Catalog& catalog, const File& file, const FileSet& others, const Host& host) {
  const std::string start = read_start(file, probe_bytes);
  if (auto source = recognise({.file = file, .start = start, .others = others, .host = host})) {
    catalog.sources.push_back(std::move(*source));
  } else {
    refuse_by_extension(file);
  }
}

/// A companion is neither a recording of its own nor a problem.
void drop_companions(Catalog& catalog) {
  std::set<std::string> companions;
  for (const Source& source : catalog.sources) {
    for (const File& file : std::span(source.files).subspan(1)) {
      companions.insert(file.path);
    }
  }
  std::erase_if(catalog.sources, [&](const Source& source) { return companions.contains(source.files.front().path); });
  std::erase_if(catalog.problems, [&](const Problem& problem) { return companions.contains(problem.file); });
}

void complete(Header& header, const std::string& path, const Identity& identity) {
  header.name = file_name(path);
  header.path = path;
  header.identity = identity;
  header.simulated = header.simulated || lower(path).find("simulated") != std::string::npos;
  name_electrodes(header.channels);
  std::ranges::stable_sort(header.events, {}, &Event::onset);
  explain_events(header);
}

void prepare_to_open(Source& source, const Settings& reading, const Host& host) {
  source.open = [source, answers = answers_for(source.files.front().path, reading), &host](const Context& context) {
    const File& file = source.files.front();
    auto reader = formats()[source.format].open({.file = file,
                                                 .companions = std::span(source.files).subspan(1),
                                                 .answers = answers,
                                                 .host = host,
                                                 .context = context});
    complete(reader->draft(), file.path, source.identity);
    return std::shared_ptr<const Reader>(std::move(reader));
  };
}

bool comes_before(const Source& a, const Source& b) {
  for (const auto part : {&Identity::subject, &Identity::session, &Identity::run, &Identity::task}) {
    if (a.identity.*part != b.identity.*part) {
      return natural_less(a.identity.*part, b.identity.*part);
    }
  }
  return natural_less(a.files.front().path, b.files.front().path);
}

}  // namespace

Catalog make_catalog(std::span<const File> files, const Settings& reading, const Host& host) {
  const FileSet others(files);
  Catalog catalog;
  for (const File& file : files) {
    try {
      if (!is_litter(file.path)) {
        add_file(catalog, file, others, host);
      }
    } catch (const Error& error) {
      catalog.problems.push_back(error.problem());
    }
  }
  drop_companions(catalog);

  std::vector<std::string> paths;
  paths.reserve(catalog.sources.size());
  for (const Source& source : catalog.sources) {
    paths.push_back(source.files.front().path);
  }
  const std::vector<Identity> identities = identify(paths, reading);
  for (std::size_t index = 0; index < paths.size(); ++index) {
    catalog.sources[index].identity = identities[index];
    prepare_to_open(catalog.sources[index], reading, host);
  }
  std::ranges::sort(catalog.sources, comes_before);
  std::ranges::sort(catalog.problems, natural_less, &Problem::file);
  return catalog;
}

}  // namespace sulcus
