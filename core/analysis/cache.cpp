#include "analysis/cache.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <span>

namespace sulcus {
namespace {

constexpr std::size_t largest_small_item = std::size_t{1} << 14U;
constexpr std::size_t largest_middling_item = std::size_t{1} << 20U;

}  // namespace

void Cache::store(const std::string& key, std::shared_ptr<const void> value, std::size_t bytes) {
  erase(key);
  bytes += sizeof(Item) + (2 * key.size());
  make_room(bytes);
  Shelf& shelf = shelf_for(bytes);
  shelf.newest_first.push_front({.key = key, .value = std::move(value), .bytes = bytes});
  shelf.bytes += bytes;
  by_key_[key] = shelf.newest_first.begin();
}

void Cache::make_room(std::size_t bytes) {
  const std::span all(shelves_);
  const std::span<Shelf> sharing = bytes > largest_middling_item ? all.subspan(2, 1) : all.subspan(0, 2);
  const auto add_bytes = [](double sum, const Shelf& shelf) { return sum + shelf.bytes; };
  while (std::accumulate(sharing.begin(), sharing.end(), 1.0 * bytes, add_bytes) > budget_ / 2.0) {
    std::list<Item>& items = std::ranges::max_element(sharing, {}, &Shelf::bytes)->newest_first;
    // The newest stays whatever its size: a step's input and its output had to fit in memory together anyway.
    if (items.size() <= 1) {
      return;
    }
    forget(std::prev(items.end()));
  }
}

void Cache::erase(const std::string& key) {
  if (const auto old = by_key_.find(key); old != by_key_.end()) {
    forget(old->second);
  }
}

void Cache::clear() {
  by_key_.clear();
  shelves_ = {};
}

std::shared_ptr<const void> Cache::find_erased(const std::string& key) {
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) {
    return nullptr;
  }
  std::list<Item>& items = shelf_for(found->second->bytes).newest_first;
  items.splice(items.begin(), items, found->second);
  return found->second->value;
}

Cache::Shelf& Cache::shelf_for(std::size_t bytes) {
  return shelves_.at(bytes > largest_middling_item ? 2 : bytes > largest_small_item ? 1 : 0);
}

void Cache::forget(std::list<Item>::iterator item) {
  Shelf& shelf = shelf_for(item->bytes);
  shelf.bytes -= item->bytes;
  by_key_.erase(item->key);
  shelf.newest_first.erase(item);
}

}  // namespace sulcus
