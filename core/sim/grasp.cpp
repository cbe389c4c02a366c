#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "sim/layout.hpp"
#include "sim/person.hpp"

namespace sulcus {
namespace {

constexpr double rate = 500;
/// An event is on from this many samples before its moment until as many after it.
constexpr Index half_event = 75;
constexpr std::string_view channel_list =
    "Fp1,Fp2,F7,F3,Fz,F4,F8,FC5,FC1,FC2,FC6,T7,C3,Cz,C4,T8,TP9,CP5,CP1,CP2,CP6,TP10,P7,P3,Pz,P4,P8,PO9,O1,Oz,O2,PO10";

/// One of a lift's six events, and the potential that peaks a little before it.
struct Phase {
  const char* name;
  /// The usual seconds since the phase before.
  double delay;
  const char* site;
  double microvolts;
};

constexpr std::array<Phase, 6> phases{{{"HandStart", 3.6, "FCz", -56},
                                       {"FirstDigitTouch", 0.9, "CP3", 44},
                                       {"BothStartLoadPhase", 0.15, "C3", -36},
                                       {"LiftOff", 0.25, "Pz", 44},
                                       {"Replace", 2.3, "FC3", 44},
                                       {"BothReleased", 0.3, "CP1", -44}}};

/// For each phase, whether it is on at each sample.
using Flags = RowMajor<int>;

template <class Values>
SimulatedFile table_file(const std::string& stem, std::string_view kind, std::string_view columns,
                         const Values& values) {
  std::string text = concat("id,", columns, "\n");
  for (Index sample = 0; sample < values.cols(); ++sample) {
    text += concat(stem, "_", sample);
    for (Index row = 0; row < values.rows(); ++row) {
      text += ',';
      text += std::to_string(std::lround(values(row, sample)));
    }
    text += '\n';
  }
  return {concat(stem, "_", kind, ".csv"), std::move(text)};
}

std::vector<SimulatedFile> write_series(const Sitting& sitting, const Context& /*context*/) {
  Random random = sitting.random.fork("lifts");
  Activity activity;
  std::vector<double> moments;
  for (int lift = 0; lift < sitting.trials; ++lift) {
    for (const Phase& phase : phases) {
      activity.duration += phase.delay * random.uniform(0.7, 1.3);
      moments.push_back(activity.duration);
      activity.potentials.push_back(
          {phase.site, activity.duration - 0.12, 0.1, phase.microvolts * random.uniform(0.6, 1.4)});
    }
    const double start = moments[lift * phases.size()] - 0.8;
    activity.movements.push_back({.onset = start, .duration = activity.duration - start});
  }
  activity.duration += 2;

  const Signals signals = Person(sitting.traits, split(channel_list, ',')).record(activity, rate, sitting.random);
  Flags flags = Flags::Zero(phases.size(), signals.cols());
  for (Index event = 0; event < std::ssize(moments); ++event) {
    flags.row(event % flags.rows()).segment(std::lround(moments[event] * rate) - half_event, 2 * half_event).setOnes();
  }
  std::vector<std::string> names(phases.size());
  std::ranges::transform(phases, names.begin(), &Phase::name);

  const std::string stem = concat("subj", sitting.subject, "_series", sitting.run);
  std::vector<SimulatedFile> files;
  files.push_back(table_file(stem, "data", channel_list, signals));
  files.push_back(table_file(stem, "events", join(names, ","), flags));
  return files;
}

const bool registered = simulated_layouts().add(
    {.name = "grasp",
     .title = "Simulated grasp and lift",
     .help = "Continuous series of 32 channels with six events, as pairs of CSV files in the Kaggle contest's layout."},
    {.write = write_series, .small = {.subjects = 4, .runs = 3, .trials = 6}, .full = {12, 8, 25}});

}  // namespace
}  // namespace sulcus
