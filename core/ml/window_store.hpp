#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <variant>
#include <vector>

#include "base/matrix.hpp"
#include "base/random.hpp"
#include "ml/detections.hpp"

namespace sulcus {

/// The signals that a network learns from, with their columns numbered end to end. A signal of whole numbers is kept
/// in 16 bits where it fits.
class WindowStore {
 public:
  /// Returns the number of the signal's first column. Throws if the store would outgrow memory.
  std::uint32_t add(Signals signal);
  /// Copies the `length` columns that end with column `last`, channel by channel. They must lie in one signal.
  void copy(std::uint32_t last, Index length, float* destination) const;
  [[nodiscard]] double bytes_held() const { return bytes_; }

 private:
  std::vector<std::variant<Signals, RowMajor<std::int16_t>>> signals_;
  std::vector<std::uint32_t> starts_{0};
  double bytes_ = 0;
};

struct Window {
  /// Its newest column in a `WindowStore`.
  std::uint32_t last = 0;
  Pattern pattern = 0;
};

/// Windows to draw batches from.
class WindowPool {
 public:
  void add(Window window);
  [[nodiscard]] Index size() const { return size_; }
  /// Each window is equally likely.
  Window draw(Random& random) const { return at(random.below(size_)); }
  /// Each pattern of labels is equally likely, "no event" among them.
  Window draw_balanced(Random& random) const;
  /// At most `count` of them, evenly spread, so that each pattern keeps its share.
  [[nodiscard]] std::vector<Window> sample(Index count) const;

 private:
  [[nodiscard]] Window at(Index index) const;

  std::map<Pattern, std::deque<std::uint32_t>> by_pattern_;
  Index size_ = 0;
};

}  // namespace sulcus
