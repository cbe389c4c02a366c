#include "base/random.hpp"

#include <cmath>
#include <numbers>

namespace sulcus {
namespace {

/// SplitMix64, which xoshiro's authors recommend for seeding it.
std::uint64_t split_mix(std::uint64_t& state) {
  std::uint64_t mixed = state += 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9U;
  mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
  return mixed ^ (mixed >> 31U);
}

}  // namespace

Random::Random(std::uint64_t seed) : seed_(seed) {
  for (std::uint64_t& word : state_) {
    word = split_mix(seed);
  }
}

Random Random::fork(std::uint64_t key) const {
  std::uint64_t parent = seed_;
  std::uint64_t child = split_mix(parent) ^ key;
  return Random(split_mix(child));
}

Random Random::fork(std::string_view key) const {
  std::uint64_t fnv = 0xCBF29CE484222325U;
  for (const char letter : key) {
    fnv = (fnv ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
  }
  return fork(fnv);
}

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

}  // namespace sulcus
