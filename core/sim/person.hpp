#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "data/recording.hpp"

namespace sulcus {

enum class Hand : std::uint8_t { left, right };

/// The mu and beta rhythms weaken while it lasts, most opposite the hand, and beta rebounds afterwards.
struct Movement {
  double onset = 0;
  double duration = 0;
  Hand hand = Hand::right;
  /// 1 for a real movement, and less for an imagined one.
  double vigour = 1;
};

/// A bell-shaped swing of voltage under an electrode of the 10-05 system.
struct Potential {
  std::string site;
  double peak_time = 0;
  double width = 0;
  double microvolts = 0;
};

/// What a simulated person does during one recording. Times are in seconds.
struct Activity {
  double duration = 0;
  std::vector<Movement> movements;
  std::vector<Potential> potentials;
};

/// A simulated head. Where its sources lie, how strong they are and at what frequencies is the person's own, and the
/// same in each of their recordings.
class Person {
 public:
  Person(const Random& traits, const std::vector<std::string>& channels);

  /// A row for each channel, in µV: 1/f background, alpha, mu and beta rhythms, blinks, and each electrode's noise.
  [[nodiscard]] Signals record(const Activity& activity, double rate, const Random& random) const;

 private:
  /// What each electrode picks up of a source with 1 µV right above it.
  [[nodiscard]] Vector spread(const Position& source) const;
  [[nodiscard]] Vector spread_near(const std::string& site) const;
  [[nodiscard]] Signals ongoing(const Activity& activity, double rate, const Random& random) const;
  void add_potential(Signals& signals, double rate, const Potential& potential) const;

  Random traits_;
  std::vector<Position> electrodes_;
};

}  // namespace sulcus
