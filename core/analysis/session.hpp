#pragma once

#include <map>
#include <memory>
#include <string>

#include "analysis/cache.hpp"
#include "analysis/dataset.hpp"
#include "base/context.hpp"
#include "base/error.hpp"
#include "io/catalog.hpp"
#include "io/host.hpp"
#include "io/last_file.hpp"

namespace sulcus {

/// The open files, the cache of what has been computed from them, and the objects that a caller holds by number.
class Session {
 public:
  /// `host` and `context` must outlive it.
  Session(const Host& host, const Context& context, std::size_t cache_bytes);

  /// A file replaces one of the same path.
  void add(const File& file);
  void remove(const std::string& path);
  /// Throws if there is none at this path.
  [[nodiscard]] const File& file(const std::string& path) const;

  std::shared_ptr<const Catalog> catalog(const Settings& reading);
  /// `data` has been checked against `data_parameters`.
  Dataset select(const Settings& data);
  /// For the sources of the catalog that was last asked for.
  Readers readers() { return {cache_, catalog_edition_, *context_}; }

  [[nodiscard]] const Context& context() const { return *context_; }
  [[nodiscard]] const Host& host() const { return *host_; }
  [[nodiscard]] Cache& cache() { return cache_; }
  /// The viewer's tiles have a budget of their own, or scrolling would push everything else out.
  [[nodiscard]] Cache& tiles() { return tiles_; }

  /// Keeps a job, a stream or a model between requests, until `release`.
  template <class Object>
  int hold(std::shared_ptr<Object> object) {
    held_[++last_handle_] = {std::move(object), &kind_tag<Object>};
    return last_handle_;
  }
  template <class Object>
  Object& held(int handle) const {
    return *static_cast<Object*>(held(handle, &kind_tag<Object>));
  }
  void release(int handle) { held_.erase(handle); }

 private:
  /// Its address stands for the type.
  template <class Object>
  static inline char kind_tag = 0;
  struct Held {
    std::shared_ptr<void> object;
    const char* kind = nullptr;
  };
  [[nodiscard]] void* held(int handle, const char* kind) const;

  const Host* host_;
  const Context* context_;
  LastFile last_file_;
  Cache cache_;
  Cache tiles_{std::size_t{48} << 20U};
  std::map<std::string, File> files_;
  std::shared_ptr<const Catalog> catalog_;
  std::string catalog_reading_;
  int catalog_edition_ = 0;
  std::map<int, Held> held_;
  int last_handle_ = 0;
};

}  // namespace sulcus
