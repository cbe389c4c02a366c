#pragma once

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
  void clear();
  [[nodiscard]] std::size_t bytes_held() const { return bytes_; }

 private:
  struct Item {
    std::string key;
    std::shared_ptr<const void> value;
    std::size_t bytes;
  };
  std::shared_ptr<const void> find_erased(const std::string& key);
  void forget(std::list<Item>::iterator item);

  std::size_t budget_;
  std::size_t bytes_ = 0;
  std::list<Item> newest_first_;
  std::unordered_map<std::string, std::list<Item>::iterator> by_key_;
};

}  // namespace sulcus
