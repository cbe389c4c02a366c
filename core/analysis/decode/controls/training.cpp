// Controls that change what the model is trained on.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "analysis/decode/control.hpp"
#include "analysis/decode/paired.hpp"
#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

constexpr std::array training_shares{0.2, 0.4, 0.6, 0.8};

Experiment leaky_split(const Variant& featured, const Settings& /*settings*/, Dataset& /*data*/) {
  return {.variant = changed(featured, "splits", Json::array({"stratified"})), .twists = {{.leaky = true}}};
}

Results conclude_leaky_split(const Sweep& sweep, std::span<const Score> scores, const Settings& settings) {
  const bool inflated = scores.front().accuracy() > sweep.score.interval().to;
  return one_sentence(settings, scores.front(),
                      "This is a demonstration, not a result. With epochs dealt into folds at random, whatever trial, "
                      "run or subject they are from,",
                      concat("The sound split gets ", percent(sweep.score.accuracy()),
                             inflated ? ": the rest comes from testing on close kin of the training epochs."
                                      : ", so here the leak gains little."),
                      true);
}

Experiment learning_curve(const Variant& featured, const Settings& /*settings*/, Dataset& /*data*/) {
  std::vector<Twist> twists(training_shares.size());
  std::ranges::transform(training_shares, twists.begin(), [](double share) { return Twist{.training_share = share}; });
  return {.variant = featured, .twists = std::move(twists)};
}

Results conclude_learning_curve(const Sweep& sweep, std::span<const Score> scores, const Settings& /*settings*/) {
  Results results;
  Curves::Series series{.name = "test trials"};
  for (std::size_t point = 0; point <= scores.size(); ++point) {
    const bool is_whole = point == scores.size();
    const Score& score = is_whole ? sweep.score : scores[point];
    series.x.push_back(is_whole ? 1 : training_shares[point]);
    series.y.push_back(score.accuracy());
    series.low.push_back(score.interval().from);
    series.high.push_back(score.interval().to);
    results.metrics.emplace_back(fixed(100 * series.x.back(), 0) + ".accuracy", score.accuracy());
  }
  const bool rising = series.y[1] < series.low.back();
  results.blocks.push_back(
      {.id = "learning-curve",
       .title = "Learning curve",
       .caption = concat("With ", percent(series.x[1], 0), " of the training trials it gets ", percent(series.y[1]),
                         ", and with all ", percent(series.y.back()),
                         rising ? ", so more trials would probably help." : ", so more trials show no clear gain.",
                         " The band is the 95 % interval."),
       .content = Curves{.x = {.label = "Training trials used", .share = true},
                         .y = accuracy_axis(),
                         .series = {std::move(series)},
                         .guides = {chance_guide(sweep.score)}}});
  return results;
}

Experiment single_subject(const Variant& featured, const Settings& settings, Dataset& /*data*/) {
  if (featured.settings.text("scope") == "subject") {
    throw settings.error({}, "Each subject already has a model of their own.");
  }
  return {.variant = changed(featured, "scope", "subject")};
}

Results conclude_single_subject(const Sweep& sweep, std::span<const Score> scores, const Settings& /*settings*/) {
  const Score& alone = scores.front();
  const std::size_t subjects = sweep.score.subjects.size();
  if (subjects < 2) {
    return {};
  }
  Bars bars{.y = accuracy_axis(), .guides = {chance_guide(sweep.score)}};
  add_subject_bars(bars, "trained on this subject", alone);
  add_subject_bars(bars, concat("trained on all ", subjects), sweep.score);
  const auto test = compare(alone, sweep.score);
  return {.metrics = {{"accuracy", alone.accuracy()}},
          .blocks = {{.id = "single-subject",
                      .title = concat("One subject against ", subjects),
                      .caption = concat(
                          "A model for each subject gets ", count_text(alone), ", and one that learns from all ",
                          count_text(sweep.score),
                          test ? concat(test->p < significance ? ": a real difference (" : ": no clear difference (",
                                        p_text(test->p), ", by ", test->method, ")")
                               : "",
                          ". Whiskers are 95 % intervals."),
                      .content = std::move(bars)}}};
}

const bool registered =
    controls().add(
        {.name = "leaky-split",
         .title = "A leaky split",
         .help = "Shows what a careless split would claim, by dealing single epochs into folds at random.",
         .method = "As a demonstration of leakage, single epochs were also dealt into five folds at random."},
        {.design = leaky_split, .conclude = conclude_leaky_split}) &&
    controls().add({.name = "learning-curve",
                    .title = "Learning curve",
                    .help = "The same analysis with fewer training trials.",
                    .method = "The analysis was repeated with 20, 40, 60 and 80 % of each class's training trials."},
                   {.design = learning_curve, .conclude = conclude_learning_curve}) &&
    controls().add({.name = "single-subject",
                    .title = "Each subject alone",
                    .help = "The same analysis with a model for each subject, trained on that subject alone.",
                    .method = "The analysis was repeated with a model for each subject."},
                   {.design = single_subject, .conclude = conclude_single_subject});

}  // namespace
}  // namespace sulcus
