#pragma once

#include <array>
#include <cstddef>
#include <list>
#include <memory>
#include <string>
#include <unordered_map>

namespace sulcus {

/// Results by the text of what made them. Past its budget it forgets those used longest ago.
/// Only the engine's own thread may use it, and a key must always name the same type.
class Cache {
 public:
  explicit Cache(std::size_t budget) : budget_(budget) {}

  template <class Value>
  std::shared_ptr<const Value> find(const std::string& key) {
    return std::static_pointer_cast<const Value>(find_erased(key));
  }
  void store(const std::string& key, std::shared_ptr<const void> value, std::size_t bytes);
  /// Forgets now what storing this much would push out, so that the two are never held at once.
  void make_room(std::size_t bytes);
  void erase(const std::string& key);
  void clear();

 private:
  struct Item {
    std::string key;
    std::shared_ptr<const void> value;
    std::size_t bytes;
  };
  struct Shelf {
    std::list<Item> newest_first;
    std::size_t bytes = 0;
  };
  std::shared_ptr<const void> find_erased(const std::string& key);
  Shelf& shelf_for(std::size_t bytes);
  void forget(std::list<Item>::iterator item);

  std::size_t budget_;
  /// By size, so that a pass over many recordings can't flush their features. Large items have half the budget. The
  /// small and the middling, such as a few channels of a recording, share the rest, and the fuller shelf gives way.
  std::array<Shelf, 3> shelves_;
  std::unordered_map<std::string, std::list<Item>::iterator> by_key_;
};

}  // namespace sulcus
