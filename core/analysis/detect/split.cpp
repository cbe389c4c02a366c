#include "analysis/detect/split.hpp"

#include <algorithm>

#include "base/random.hpp"

namespace sulcus::detect {
namespace {

constexpr double test_share = 0.25;

std::vector<std::span<Series>> by_subject(std::span<Series> all) {
  std::vector<std::span<Series>> groups;
  for (auto first = all.begin(); first != all.end();) {
    const auto end =
        std::find_if(first, all.end(), [&](const Series& one) { return one.subject() != first->subject(); });
    groups.emplace_back(first, end);
    first = end;
  }
  return groups;
}

/// How many of `count` come before those that test. At least one does.
std::size_t kept_for_training(const Settings& settings, std::size_t count) {
  const std::size_t tested = settings.has("tested") ? settings.integer("tested") : std::max<std::size_t>(1, count / 4);
  return count - std::min(tested, count - 1);
}

SplitBy possible_split(const std::string& wanted, std::size_t subjects, std::size_t recordings) {
  if (wanted == "random") {
    return SplitBy::random;
  }
  if (wanted == "subjects" && subjects > 1) {
    return SplitBy::subjects;
  }
  return wanted != "time" && recordings > subjects ? SplitBy::series : SplitBy::time;
}

}  // namespace

Split::Split(const Settings& settings, std::span<Series> all) : validation_(settings.number("validation")) {
  const std::vector<std::span<Series>> subjects = by_subject(all);
  by_ = possible_split(settings.text("by"), subjects.size(), all.size());
  if (by_ == SplitBy::time || by_ == SplitBy::random) {
    return;
  }
  for (std::size_t subject = 0; subject < subjects.size(); ++subject) {
    for (std::size_t run = 0; run < subjects[subject].size(); ++run) {
      Series& series = subjects[subject][run];
      series.trains = by_ == SplitBy::subjects ? subject < kept_for_training(settings, subjects.size())
                                               : run < kept_for_training(settings, subjects[subject].size());
      series.tests = !series.trains;
    }
  }
}

Part Split::part(const Series& series, Index sample) const {
  const auto length = static_cast<double>(series.length());
  const double end = by_ == SplitBy::time ? (1 - test_share) * length : length;
  if (!series.trains || static_cast<double>(sample) >= end ||
      (by_ == SplitBy::random && Random(series.length()).fork(sample).uniform() < test_share)) {
    return Part::test;
  }
  return static_cast<double>(sample) < (1 - validation_) * end ? Part::training : Part::validation;
}

Parameter split_parameter() {
  return {
      .name = "split",
      .type = ValueType::group,
      .initial = "{}",
      .fields = {{.name = "by",
                  .type = ValueType::choice,
                  .initial = R"("series")",
                  .choices = {"subjects", "series", "time", "random"},
                  .help = "What tests: the last subjects, each subject's last recordings, the last quarter of each "
                          "recording, or a random quarter of the windows, which overlap and so leak."},
                 {.name = "tested",
                  .type = ValueType::integer,
                  .initial = "null",
                  .min = 1,
                  .advanced = true,
                  .help = "How many subjects or recordings test. Without it, a quarter."},
                 {.name = "validation",
                  .type = ValueType::number,
                  .initial = "0.2",
                  .min = 0,
                  .max = 0.5,
                  .advanced = true,
                  .help = "The share at the end of each training recording by which a network's weights are chosen."}},
      .help = "How the windows are divided between training and the test."};
}

}  // namespace sulcus::detect
