#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>
#include <vector>

namespace sulcus {

/// Seeded xoshiro256++ with its own distributions, since those of <random> differ between standard libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed);

  /// An independent stream. It depends on this one's seed and on `key`, but not on what has been drawn.
  [[nodiscard]] Random fork(std::string_view key) const;
  [[nodiscard]] Random fork(std::uint64_t key) const;

  std::uint64_t bits() {
    const std::uint64_t result = std::rotl(state_[0] + state_[3], 23) + state_[0];
    const std::uint64_t shifted = state_[1] << 17U;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
  }

  /// In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  double uniform(double low, double high) { return low + ((high - low) * uniform()); }
  double normal();
  /// In [0, count), for a count below 2^32.
  std::ptrdiff_t below(std::ptrdiff_t count) {
    return static_cast<std::ptrdiff_t>(((bits() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U);
  }

  template <class Range>
  void shuffle(Range& range) {
    for (std::ptrdiff_t last = std::ssize(range) - 1; last > 0; --last) {
      std::swap(range[last], range[below(last + 1)]);
    }
  }

 private:
  std::uint64_t seed_;
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace sulcus
