#include "analysis/readers.hpp"

#include "base/text.hpp"
#include "data/recording.hpp"

namespace sulcus {
namespace {

/// A browser reads this in about a twentieth of a second.
constexpr std::uint64_t stretch_bytes = std::uint64_t{16} << 20U;

/// The cache's values are constant, and this one changes.
using Begun = std::shared_ptr<FileReader>;

}  // namespace

std::string Readers::key_of(const Source& source) const {
  return concat(source.files.front().path, "\n", edition_, "\n");
}

std::shared_ptr<const Reader> Readers::open(const Source& source) const {
  const std::string key = "reader " + key_of(source);
  if (auto kept = cache_->find<Reader>(key)) {
    return kept;
  }
  const Begun reader = take_begun(source);
  reader->read_on(whole_file, *context_);
  finish(source, reader, key);
  return reader;
}

double Readers::read_on(const Source& source) const {
  const std::string key = "reader " + key_of(source);
  if (cache_->find<Reader>(key)) {
    return 1;
  }
  const Begun reader = take_begun(source);
  const double share = reader->read_on(stretch_bytes, *context_);
  if (share < 1) {
    cache_->store("begun " + key_of(source), std::make_shared<const Begun>(reader), sizeof(FileReader));
  } else {
    finish(source, reader, key);
  }
  return share;
}

std::shared_ptr<const Reader> Readers::glance(const Source& source) const {
  const std::string key = "glance " + key_of(source);
  if (auto kept = cache_->find<Reader>(key)) {
    return kept;
  }
  const Begun reader = source.begin(*context_);
  reader->read_on(stretch_bytes, *context_);
  finish(source, reader, key);
  return reader;
}

/// It leaves the cache, so that a reader that fails half way is never used again.
std::shared_ptr<FileReader> Readers::take_begun(const Source& source) const {
  const std::string key = "begun " + key_of(source);
  const auto begun = cache_->find<Begun>(key);
  cache_->erase(key);
  return begun ? *begun : source.begin(*context_);
}

void Readers::finish(const Source& source, const std::shared_ptr<FileReader>& reader, const std::string& key) const {
  source.finish(*reader, *context_);
  const std::shared_ptr<const Reader> finished = reader;
  cache_->store(key, finished, reader->bytes_held() + bytes_held({.header = reader->header()}));
}

}  // namespace sulcus
