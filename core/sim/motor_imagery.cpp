#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "io/writer.hpp"
#include "sim/layout.hpp"
#include "sim/person.hpp"

namespace sulcus {
namespace {

constexpr double rate = 160;
/// Rest and task take turns, each for this long.
constexpr double turn = 4.1;
constexpr std::string_view channel_list =
    "FC5 FC3 FC1 FCz FC2 FC4 FC6 C5 C3 C1 Cz C2 C4 C6 CP5 CP3 CP1 CPz CP2 CP4 CP6 Fp1 Fpz Fp2 AF7 AF3 AFz AF4 AF8 F7 "
    "F5 F3 F1 Fz F2 F4 F6 F8 FT7 FT8 T7 T8 T9 T10 TP7 TP8 P7 P5 P3 P1 Pz P2 P4 P6 P8 PO7 PO3 POz PO4 PO8 O1 Oz O2 Iz";

std::vector<Hand> cued_hands(int trials, Random& random) {
  std::vector<Hand> hands(trials, Hand::left);
  std::fill_n(hands.begin(), (trials + random.below(2)) / 2, Hand::right);
  random.shuffle(hands);
  return hands;
}

std::vector<SimulatedFile> write_run(const Sitting& sitting, const Context& context) {
  // PhysioNet's numbers: runs 3, 7 and 11 are moved, and the run after each is imagined.
  const bool imagined = sitting.run % 2 == 0;
  const int run = (2 * sitting.run) + (imagined ? 0 : 1);
  Random random = sitting.random.fork("cues");
  Activity activity{.duration = std::ceil(2 * turn * sitting.trials) + 4};
  Recording recording{.header = {.segments = {{.duration = activity.duration}}, .simulated = true}, .rate = rate};

  double onset = turn;
  for (const Hand hand : cued_hands(sitting.trials, random)) {
    recording.header.events.push_back({onset - turn, turn, "rest"});
    recording.header.events.push_back({onset, turn, hand == Hand::left ? "left" : "right"});
    activity.movements.push_back({onset, turn, hand, random.uniform(0.6, 1.4) * (imagined ? 0.6 : 1)});
    // The eyes turn to the cue, which a careless decoder reads in place of the brain.
    const double glance = random.uniform(0, 25) * (hand == Hand::left ? 1 : -1);
    activity.potentials.push_back({"AF7", onset + 0.8, 0.3, glance});
    activity.potentials.push_back({"AF8", onset + 0.8, 0.3, -glance});
    onset += 2 * turn;
  }

  const std::vector<std::string> channels = split(channel_list, ' ');
  for (const std::string& name : channels) {
    recording.header.channels.push_back({.name = name, .rate = rate});
  }
  recording.samples = Person(sitting.traits, channels).record(activity, rate, sitting.random);
  std::vector<SimulatedFile> files;
  files.push_back(
      {concat("sub-", two_digits(sitting.subject), "_task-", imagined ? "imagined" : "moved", "_run-", run, "_eeg.edf"),
       edf_bytes(std::move(recording), context)});
  return files;
}

const bool registered = simulated_layouts().add(
    {.name = "motor-imagery",
     .title = "Simulated left and right hands",
     .help = "EDF files of 64 channels, with moved and imagined runs numbered as PhysioNet's are."},
    {.write = write_run, .small = {.subjects = 5, .runs = 2, .trials = 15}, .full = {10, 6, 15}});

}  // namespace
}  // namespace sulcus
