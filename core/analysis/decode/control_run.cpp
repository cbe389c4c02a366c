#include "analysis/decode/control_run.hpp"

#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {

template <class Work>
void ControlRun::attempt(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    failure_ = error.what();
    evaluation_.reset();
  }
}

ControlRun::ControlRun(Settings settings, const Variant& featured, Dataset& data) : settings_(std::move(settings)) {
  attempt([&] {
    const auto [variant, twists] = controls()[settings_].design(featured, settings_, data);
    evaluation_ = std::make_unique<Evaluation>(data, std::vector{variant}, twists);
  });
}

void ControlRun::advance() {
  attempt([&] { evaluation_->advance(); });
}

std::string ControlRun::stage() const { return "Control: " + lower(controls().spec(settings_.type()).title); }

Results ControlRun::results(const Sweep& sweep) const {
  const std::string type = settings_.type();
  if (!evaluation_) {
    return {.blocks = {note(type, Section::controls, controls().spec(type).title,
                            "This control can't be run here. " + failure_, Note::Tone::caution)}};
  }
  std::vector<Score> scores;
  for (const Outcome& outcome : evaluation_->outcomes()) {
    const Score* same_test = outcome.score(sweep.score.test);
    scores.push_back(same_test != nullptr ? *same_test : outcome.scores.front());
  }
  Results results = controls()[type].conclude(sweep, scores, settings_);
  for (auto& [key, value] : results.metrics) {
    key = concat("controls.", type, ".", key);
  }
  for (Block& block : results.blocks) {
    block.section = Section::controls;
  }
  return results;
}

}  // namespace sulcus
