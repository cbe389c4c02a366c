#include "analysis/decode/wording.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ml/statistics.hpp"

namespace sulcus {

double corrected(double p, std::size_t tries) { return std::min(p * static_cast<double>(tries), 1.0); }

bool beats_chance(const Score& score, std::size_t tries) {
  return corrected(score.p_value(), tries) < significance && score.confusion.correct() > score.majority;
}

std::string p_text(double p) { return p < 0.001 ? "p < 0.001" : "p = " + fixed(p, p < 0.1 ? 3 : 2); }

std::string count_text(const Score& score) {
  return concat(score.confusion.correct(), " of ", score.confusion.total());
}

Block note(std::string id, Section section, std::string title, std::string text, Note::Tone tone) {
  return {.id = std::move(id),
          .section = section,
          .title = std::move(title),
          .content = Note{.tone = tone, .text = std::move(text)}};
}

Axis accuracy_axis() { return {.label = "Accuracy", .min = 0, .max = 1, .share = true}; }

Guide chance_guide(const Score& score) { return {.label = "chance", .value = score.chance()}; }

Bars::Bar accuracy_bar(std::string group, std::string series, const Score& score) {
  const auto [low, high] = score.interval();
  return {.group = std::move(group), .series = std::move(series), .value = score.accuracy(), .low = low, .high = high};
}

void add_subject_bars(Bars& bars, const std::string& series, const Score& score) {
  for (const SubjectScore& own : score.subjects) {
    const auto [low, high] = wilson_interval(own.accuracy(), own.total * score.worth());
    bars.bars.push_back(
        {.group = "Subject " + own.subject, .series = series, .value = own.accuracy(), .low = low, .high = high});
  }
}

}  // namespace sulcus
