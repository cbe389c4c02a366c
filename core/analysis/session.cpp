#include "analysis/session.hpp"

#include <ranges>
#include <vector>

namespace sulcus {

Session::Session(const Host& host, const Context& context, std::size_t cache_bytes)
    : host_(&host), context_(&context), cache_(cache_bytes) {}

void Session::add(const File& file) {
  remove(file.path);
  files_.emplace(file.path, File{.path = file.path, .bytes = last_file_.keeping(file.bytes)});
}

void Session::remove(const std::string& path) {
  files_.erase(path);
  // Any file may be the companion of another, so nothing that was read still holds.
  catalog_.reset();
  cache_.clear();
  tiles_.clear();
}

const File& Session::file(const std::string& path) const {
  const auto found = files_.find(path);
  if (found == files_.end()) {
    throw file_error(path, "is not among the files.", ErrorCode::missing_file);
  }
  return found->second;
}

std::shared_ptr<const Catalog> Session::catalog(const Settings& reading) {
  if (!catalog_ || catalog_reading_ != reading.dump()) {
    const auto files = std::views::values(files_);
    catalog_ = std::make_shared<const Catalog>(make_catalog(std::vector(files.begin(), files.end()), reading, *host_));
    catalog_reading_ = reading.dump();
    ++catalog_edition_;
  }
  return catalog_;
}

Dataset Session::select(const Settings& data) {
  std::shared_ptr<const Catalog> current = catalog(data.child("reading"));
  return {std::move(current), data, readers()};
}

void* Session::held(int handle, const char* kind) const {
  const auto found = held_.find(handle);
  if (found == held_.end() || found->second.kind != kind) {
    throw Error(ErrorCode::mismatch, "That job, stream or model has been closed.");
  }
  return found->second.object.get();
}

}  // namespace sulcus
