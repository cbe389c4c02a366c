#pragma once

#include <chrono>

namespace sulcus {

/// How long a job works before it lets its caller look.
inline constexpr double slice_seconds = 0.1;

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Tells how long a part of a job will still take: by a guess at first, and more and more by the time it has taken.
struct Pace {
  double guess = 0;
  double spent = 0;

  [[nodiscard]] double seconds_left(double fraction) const {
    constexpr double trust_in_guess = 0.02;
    return (1 - fraction) * (spent + (trust_in_guess * guess)) / (fraction + trust_in_guess);
  }
};

}  // namespace sulcus
