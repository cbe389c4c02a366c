#include "ml/window_store.hpp"

#include <algorithm>
#include <limits>

#include "base/text.hpp"

namespace sulcus {
namespace {

/// WebAssembly has 4 GB, and the network needs its share.
constexpr double largest_store = 2.5e9;

bool fits_16_bits(float value) {
  return std::abs(value) <= std::numeric_limits<std::int16_t>::max() && value == std::trunc(value);
}

}  // namespace

std::uint32_t WindowStore::add(Signals signal) {
  const bool narrow = std::all_of(signal.data(), signal.data() + signal.size(), fits_16_bits);
  bytes_ += static_cast<double>(signal.size()) * (narrow ? 2 : 4);
  if (bytes_ > largest_store) {
    throw Error(ErrorCode::limit, concat("The training recordings need more than ", largest_store / 1e9,
                                         " GB of memory. Take fewer subjects or channels."));
  }
  const std::uint32_t first = starts_.back();
  starts_.push_back(first + static_cast<std::uint32_t>(signal.cols()));
  if (narrow) {
    signals_.emplace_back(std::in_place_index<1>, signal.cast<std::int16_t>());
  } else {
    signals_.emplace_back(std::in_place_index<0>, std::move(signal));
  }
  return first;
}

void WindowStore::copy(std::uint32_t last, Index length, float* destination) const {
  const auto index = std::ranges::upper_bound(starts_, last) - starts_.begin() - 1;
  const Index first = static_cast<Index>(last - starts_[index]) + 1 - length;
  std::visit(
      [&](const auto& signal) {
        for (Index row = 0; row < signal.rows(); ++row) {
          std::copy_n(row_span(signal, row).data() + first, length, destination + (row * length));
        }
      },
      signals_[index]);
}

void WindowPool::add(Window window) {
  by_pattern_[window.pattern].push_back(window.last);
  ++size_;
}

Window WindowPool::at(Index index) const {
  auto group = by_pattern_.begin();
  for (; index >= std::ssize(group->second); ++group) {
    index -= std::ssize(group->second);
  }
  return {.last = group->second[index], .pattern = group->first};
}

Window WindowPool::draw_balanced(Random& random) const {
  const auto& [pattern, lasts] = *std::next(by_pattern_.begin(), random.below(std::ssize(by_pattern_)));
  return {.last = lasts[random.below(std::ssize(lasts))], .pattern = pattern};
}

std::vector<Window> WindowPool::sample(Index count) const {
  std::vector<Window> windows(std::min(count, size_));
  for (Index index = 0; index < std::ssize(windows); ++index) {
    windows[index] = at(static_cast<Index>(((2 * std::int64_t{index}) + 1) * size_ / (2 * std::ssize(windows))));
  }
  return windows;
}

}  // namespace sulcus
