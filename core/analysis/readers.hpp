#pragma once

#include <memory>
#include <string>

#include "analysis/cache.hpp"
#include "base/context.hpp"
#include "io/catalog.hpp"

namespace sulcus {

/// Opens recordings, and keeps them open in the session's cache. A browser takes seconds to look through gigabytes for
/// events and gaps, so that can be done a stretch at a time.
class Readers {
 public:
  /// `edition` tells a catalog from the session's others in the cache's keys.
  Readers(Cache& cache, int edition, const Context& context) : cache_(&cache), context_(&context), edition_(edition) {}

  [[nodiscard]] Cache& cache() const { return *cache_; }
  [[nodiscard]] const Context& context() const { return *context_; }
  [[nodiscard]] std::string key_of(const Source& source) const;

  [[nodiscard]] std::shared_ptr<const Reader> open(const Source& source) const;
  /// Looks through one more stretch, and returns the share that is done. At 1, `open` has nothing left to do.
  [[nodiscard]] double read_on(const Source& source) const;
  /// All its samples, but only the first stretch's events and gaps. It is for looking at, and never for an analysis.
  [[nodiscard]] std::shared_ptr<const Reader> glance(const Source& source) const;

 private:
  [[nodiscard]] std::shared_ptr<FileReader> take_begun(const Source& source) const;
  void finish(const Source& source, const std::shared_ptr<FileReader>& reader, const std::string& key) const;

  Cache* cache_;
  const Context* context_;
  int edition_;
};

}  // namespace sulcus
