#pragma once

#include <string>
#include <vector>

#include "base/context.hpp"
#include "base/random.hpp"
#include "base/registry.hpp"

namespace sulcus {

struct SimulatedFile {
  std::string path;
  std::string bytes;
};

struct SimulationSize {
  int subjects = 1;
  /// For each subject.
  int runs = 1;
  /// For each run.
  int trials = 1;
};

/// One recording to simulate. Numbers count from 1.
struct Sitting {
  int subject = 1;
  int run = 1;
  int trials = 1;
  /// Whether trials are as long as in the real data set.
  bool full = false;
  /// The same for each of a subject's runs.
  Random traits;
  Random random;
};

/// The files, names and experiment of a public data set, for simulated people to take part in.
struct SimulatedLayout {
  std::vector<SimulatedFile> (*write)(const Sitting& sitting, const Context& context) = nullptr;
  /// Quick enough for one click.
  SimulationSize small;
  SimulationSize full;
  bool has_runs = true;
};

inline Registry<SimulatedLayout>& simulated_layouts() {
  static Registry<SimulatedLayout> registry("layout");
  return registry;
}

inline std::string two_digits(int number) { return (number < 10 ? "0" : "") + std::to_string(number); }

}  // namespace sulcus
