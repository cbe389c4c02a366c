#include "base/text.hpp"
#include "dsp/epoch_cutting.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

/// Why an epoch is unfit, if it is.
std::optional<std::string> fault_of(const Recording& recording, std::span<const Index> rows, Stretch epoch,
                                    Interval allowed) {
  Eigen::ArrayXf swings(std::ssize(rows));
  for (Index index = 0; index < swings.size(); ++index) {
    const auto samples = recording.samples.row(rows[index]).segment(epoch.first, epoch.count);
    swings[index] = samples.maxCoeff() - samples.minCoeff();
  }
  Index worst = 0;
  if (swings.maxCoeff(&worst) <= allowed.to && swings.minCoeff(&worst) >= allowed.from) {
    return std::nullopt;
  }
  const Channel& channel = recording.header.channels[rows[worst]];
  return concat(swings[worst] > allowed.to ? "swings by " : "is flat within ", fixed(swings[worst], 1), " ",
                channel.unit, " at ", channel.name);
}

Recording reject(const Recording& recording, const Settings& settings, const Context& /*context*/) {
  const Epochs& all = epochs_of(recording, settings.key());
  std::vector<Index> rows = pick_channels(recording.header, settings.texts("channels"), settings.key("channels"));
  std::erase_if(rows, [&](Index row) { return recording.header.channels[row].bad; });
  if (rows.empty()) {
    throw settings.error("channels", concat("In ", recording.header.name, ", all of these channels are marked bad."));
  }
  const Interval allowed{settings.number("flat"), settings.number("peakToPeak")};
  Epochs kept = all;
  kept.items.clear();
  std::vector<Stretch> pieces;
  for (Index index = 0; index < std::ssize(all.items); ++index) {
    if (const auto fault = fault_of(recording, rows, {index * all.length, all.length}, allowed)) {
      kept.dropped.push_back({all.items[index], *fault});
    } else {
      kept.items.push_back(all.items[index]);
      pieces.push_back({index * all.length, all.length});
    }
  }
  try {
    return cut_epochs(recording, std::move(kept), pieces, settings.key("peakToPeak"));
  } catch (const Error& error) {
    Problem problem = error.problem();
    problem.of_one_recording = true;
    throw Error(problem);
  }
}

const bool registered = steps().add(
    {.name = "reject",
     .title = "Reject epochs",
     .help = "Drops the epochs in which a channel swings too far, or hardly at all. Bad channels don't count.",
     .method = "Epochs were dropped where a good channel[ of {channels}] swung by more than {peakToPeak} µV or by less "
               "than {flat} µV.",
     .parameters =
         {{.name = "peakToPeak", .initial = "200", .unit = "µV", .min = 0, .help = "The largest swing that is kept."},
          {.name = "flat", .initial = "0.5", .unit = "µV", .min = 0, .help = "The smallest swing that is kept."},
          {.name = "channels",
           .type = ValueType::channels,
           .initial = "null",
           .help = "The channels to judge by. Without any, all EEG channels."}}},
    reject);

}  // namespace
}  // namespace sulcus
