#include "analysis/decode/figure.hpp"
#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

std::vector<Block> subjects(const Sweep& sweep, const Settings& /*settings*/) {
  if (sweep.score.subjects.size() < 2) {
    return {};
  }
  const std::string key = key_of(sweep.featured, sweep.score.test);
  Bars bars{.y = accuracy_axis(), .guides = {chance_guide(sweep.score)}};
  add_subject_bars(bars, key, sweep.score);
  return {
      {.id = "subjects",
       .title = "Accuracy by subject",
       .caption = concat("Each subject's test trials", key.empty() ? "" : " under " + key, ", with 95 % intervals."),
       .content = std::move(bars)}};
}

const bool registered = result_figures().add(
    {.name = "subjects", .title = "Each subject", .help = "The featured variant's accuracy for each subject."},
    {.summarise = subjects});

}  // namespace
}  // namespace sulcus
