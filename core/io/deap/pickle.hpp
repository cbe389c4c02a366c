#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/arrays/stored_array.hpp"

namespace sulcus {

struct PickleValue {
  enum class Kind : std::uint8_t { none, number, text, bytes, sequence, dictionary, global, dtype, array };

  Kind kind = Kind::none;
  /// A dtype's type.
  SampleType type = SampleType::u8;
  int depth = 1;
  double number = 0;
  /// A global's name, or a string if it is short.
  std::string text;
  /// A dictionary's keys and values alternate.
  std::vector<PickleValue*> items;
  /// An array, or where a long string lies.
  std::shared_ptr<StoredArray> stored;

  /// A dictionary's value, or null.
  [[nodiscard]] const PickleValue* find(std::string_view key) const;
};

/// The data in a Python pickle of protocol 2 to 5. Nothing in it is executed: it may name only the few functions by
/// which NumPy stores arrays and scalars. Arrays stay in the file.
class Pickle {
 public:
  explicit Pickle(const File& file);
  Pickle(const Pickle&) = delete;
  Pickle& operator=(const Pickle&) = delete;

  [[nodiscard]] const PickleValue& root() const { return *root_; }

 private:
  std::deque<PickleValue> values_;
  const PickleValue* root_;
};

bool starts_like_pickle(std::string_view start);

}  // namespace sulcus
