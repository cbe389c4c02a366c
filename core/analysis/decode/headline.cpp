#include "analysis/decode/headline.hpp"

#include <algorithm>

#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

std::string baseline_clause(const Outcome& outcome, const Score& score) {
  for (int label = 0; label < score.confusion.classes; ++label) {
    if (score.confusion.support(label) == score.majority) {
      const std::string answer =
          score.confusion.classes == 2 ? "saying " + in_quotes(outcome.classes[label]) : "giving the commonest answer";
      return concat("always ", answer, " gets ", score.majority);
    }
  }
  return concat("always naming each subject's commonest class gets ", score.majority);
}

std::string verdict(const Outcome& outcome, const Score& score, std::size_t tries) {
  const double p = score.p_value();
  const std::string baseline = baseline_clause(outcome, score);
  const std::string after_correction =
      concat(p_text(corrected(p, tries)), tries > 1 ? concat(", corrected for ", tries, " variants") : "");
  if (beats_chance(score, tries)) {
    return concat("That is better than chance, which is ", percent(score.chance()), " (", after_correction, "); ",
                  baseline, ".");
  }
  if (beats_chance(score)) {
    return concat("That may be luck: alone it would beat chance (", p_text(p), "), but not as one of several tries (",
                  after_correction, "), and ", baseline, ".");
  }
  return concat("That is chance: guessing could well do as much (", p_text(p), "), and ", baseline, ".");
}

std::string other_measures(const Score& score, const std::vector<std::string>& measures) {
  std::string text;
  if (!measures.empty() && measures.front() == "auc" && score.measures.contains("auc")) {
    text += concat(" The AUC is ", fixed(score.measures.at("auc").value, 3), ", where guessing gets 0.5.");
  }
  if (score.measures.contains("eer")) {
    text += concat(" The equal error rate is ", percent(score.measures.at("eer").value, 2), ".");
  }
  return text;
}

std::string lead(const Sweep& sweep) {
  const Score& score = sweep.score;
  const auto [low, high] = score.interval();
  const std::string variant = key_of(sweep.featured, score.test);
  return concat(count_text(score), " test trials were named correctly",
                variant.empty() ? "" : concat(" (", variant, ")"), ": ", percent(score.accuracy()),
                ", with a 95 % interval of ", fixed(100 * low, 0), " to ", percent(high, 0), ". ",
                verdict(sweep.featured, score, sweep.recipe.sweep_size()),
                other_measures(score, sweep.recipe.settings().texts("measures")));
}

}  // namespace

std::vector<Block> headline(const Sweep& sweep) {
  std::vector<Block> blocks{note("headline", Section::headline, "", lead(sweep), Note::Tone::headline)};
  const auto accuracy = [&](const Outcome& outcome) {
    const Score* score = outcome.score(sweep.score.test);
    return score != nullptr ? score->accuracy() : 0;
  };
  const Outcome& best = *std::ranges::max_element(sweep.outcomes, {}, accuracy);
  if (accuracy(best) > sweep.score.accuracy()) {
    const Score& score = *best.score(sweep.score.test);
    blocks.push_back(
        note("best-variant", Section::headline, "",
             concat("The best of ", sweep.outcomes.size(), " variants, ", key_of(best), ", got ", count_text(score),
                    " (", percent(score.accuracy()), "). ", verdict(best, score, sweep.recipe.sweep_size()),
                    " It was picked by its test score, so expect less of it on new data.")));
  }
  return blocks;
}

}  // namespace sulcus
