// Controls that look for the class where the task can't have put it.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/decode/control.hpp"
#include "analysis/decode/gathering.hpp"
#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

/// Seconds left clear before the cue, since a zero-phase filter smears the response backwards.
constexpr double clearance = 0.25;
constexpr std::size_t most_eye_channels = 6;

Experiment before_cue(const Variant& featured, const Settings& settings, Dataset& /*data*/) {
  for (const Settings& step : featured.settings.children("steps")) {
    if (step.type() == "epochs") {
      return {.variant = changed(featured, "steps.epochs.shift", -step.interval("window").to - clearance)};
    }
  }
  throw settings.error({}, "The epochs are not cut around a cue.");
}

Results conclude_before_cue(const Sweep& sweep, std::span<const Score> scores, const Settings& settings) {
  const Score& score = scores.front();
  const bool suspect = beats_chance(score);
  return one_sentence(
      settings, score, "From the time before the cue",
      suspect
          ? concat("That beats chance before the class was announced, through slow drifts or the order of the trials: "
                   "a long window reaches back into the trial before, which gives the next away where cues tend to "
                   "alternate. ",
                   score.interval().to >= sweep.score.accuracy()
                       ? "It is about as good as the result itself, which may not come from the task."
                       : "It is clearly below the result, so it can explain a part of that at most.")
          : "That is chance, as it should be: nothing gives the class away before the cue.",
      suspect);
}

std::vector<std::string> channels_above_the_eyes(Dataset& data) {
  const auto reader = first_readable(data);
  std::vector<std::string> names{"Fp1", "Fp2", "AF7", "AF8", "F7", "F8", "Fpz", "AF3", "AF4"};
  std::erase_if(names, [&](const std::string& name) { return !reader || !find_channel(reader->header(), name); });
  names.resize(std::min(names.size(), most_eye_channels));
  return names;
}

Experiment eyes(const Variant& featured, const Settings& settings, Dataset& data) {
  const std::vector<std::string> names = channels_above_the_eyes(data);
  if (names.empty()) {
    throw settings.error({}, "The recordings have no channel above the eyes, such as Fp1, AF7 or F7.");
  }
  Json steps = Json::array();
  steps.push_back({{"type", "channels"}, {"names", names}});
  for (const Settings& step : featured.settings.children("steps")) {
    if (step.type() != "channels") {
      steps.push_back(step.json());
    }
  }
  return {.variant = changed(featured, "steps", steps)};
}

Results conclude_eyes(const Sweep& sweep, std::span<const Score> scores, const Settings& settings) {
  const Score& score = scores.front();
  const bool suspect = beats_chance(score);
  return one_sentence(
      settings, score, "From the channels above the eyes alone",
      !suspect ? "That is chance, so with these filters gaze and blinks don't explain the result."
      : score.interval().to >= sweep.score.accuracy()
          ? "That is about as good as the result itself, which may be reading the eyes and not the brain."
          : "That beats chance, so the eyes may explain a part of the result, though not all of it.",
      suspect);
}

const bool registered =
    controls().add({.name = "before-cue",
                    .title = "Before the cue",
                    .help = "The same analysis on the time before the cue, when the class can't yet be known.",
                    .method = "The analysis was repeated on windows that end a quarter of a second before the cue."},
                   {.design = before_cue, .conclude = conclude_before_cue}) &&
    controls().add({.name = "eyes",
                    .title = "Above the eyes",
                    .help = "The same analysis on the frontal channels alone, which mostly see the eyes.",
                    .method = "The analysis was repeated on the channels above the eyes alone."},
                   {.design = eyes, .conclude = conclude_eyes});

}  // namespace
}  // namespace sulcus
