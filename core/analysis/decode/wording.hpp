#pragma once

#include <string>

#include "analysis/decode/outcome.hpp"
#include "analysis/report.hpp"

namespace sulcus {

/// Below this p-value a report calls a score better than chance.
inline constexpr double significance = 0.05;

/// Bonferroni's correction.
double corrected(double p, std::size_t tries);
/// Whether a score is better than chance and than its baseline, as one of so many tries.
bool beats_chance(const Score& score, std::size_t tries = 1);

/// "p = 0.12" or "p < 0.001".
std::string p_text(double p);
/// "43 of 75".
std::string count_text(const Score& score);

Block note(std::string id, Section section, std::string title, std::string text, Note::Tone tone = Note::Tone::plain);
Axis accuracy_axis();
Guide chance_guide(const Score& score);
/// With its 95 % interval.
Bars::Bar accuracy_bar(std::string group, std::string series, const Score& score);
/// A bar for each subject.
void add_subject_bars(Bars& bars, const std::string& series, const Score& score);

}  // namespace sulcus
