#include "analysis/decode/split.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/selection.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

const Parameter seed_parameter{.name = "seed",
                               .type = ValueType::integer,
                               .initial = "42",
                               .min = 0,
                               .advanced = true,
                               .help = "Decides which trials test."};
const Parameter share_parameter{
    .name = "share", .initial = "0.25", .min = 0.01, .max = 0.9, .help = "The share of the trials that tests."};

bool add_split(Spec spec, Split split) {
  const Parameter runs{.name = "runs", .type = ValueType::texts, .help = "The runs that test, and never train."};
  spec.parameters.push_back({.name = "name",
                             .type = ValueType::text,
                             .initial = concat("\"", spec.name, "\""),
                             .advanced = true,
                             .help = "Names its scores, where there are several tests."});
  spec.parameters.push_back({.name = "alsoTest",
                             .type = ValueType::groups,
                             .initial = "[]",
                             .fields = {{.name = "name", .type = ValueType::text, .help = "Names its scores."}, runs},
                             .advanced = true,
                             .help = "Further tests of the same models, on other runs."});
  return splits().add(std::move(spec), split);
}

void require_of_each_class(const Population& population, int least, const Settings& settings, const char* key,
                           const std::string& purpose) {
  const std::vector<std::string>& classes = population.table.classes;
  const std::vector<Indices> members = places_of_each(population.labels);
  // Where trials hold several classes, these counts would be too low.
  if (members.size() > classes.size()) {
    return;
  }
  for (std::size_t label = 0; label < members.size(); ++label) {
    if (!members[label].empty() && std::ssize(members[label]) < least) {
      const bool is_subject = classes == population.table.subjects;
      throw settings.error(key, concat(population.has, " only ", counted(members[label].size(), "trial"), " of ",
                                       is_subject ? "subject " + classes[label] : in_quotes(classes[label]), ", but ",
                                       purpose, " at least ", least, " of each."));
    }
  }
}

/// A fold of places in `trials` becomes one of the trials themselves.
Fold within(const Indices& trials, const Fold& fold) {
  return {.train = values_at(trials, fold.train), .test = values_at(trials, fold.test)};
}

std::vector<Fold> stratified(const Population& population, const Settings& settings,
                             std::set<std::string>& /*remarks*/) {
  const int folds = settings.integer("folds");
  require_of_each_class(population, folds, settings, "folds", concat(folds, " folds need"));
  return stratified_folds(population.labels, folds, settings.integer("seed"));
}

std::vector<Fold> held_out(const Population& population, const Settings& settings, std::set<std::string>& /*remarks*/) {
  require_of_each_class(population, 2, settings, "share", "a hold-out needs");
  Indices order = indices_below(population.trials.size());
  std::ranges::stable_sort(order, {}, [&](int trial) {
    return std::pair(population.table.rows[population.first_row(trial)].subject, population.labels[trial]);
  });
  return {within(order, hold_out(static_cast<int>(order.size()), settings.number("share"), settings.integer("seed")))};
}

std::vector<Fold> shuffles(const Population& population, const Settings& settings, std::set<std::string>& /*remarks*/) {
  const Random random(settings.integer("seed"));
  const double aside = settings.number("setAside");
  const bool uses_rest = settings.text("use") == "rest";
  const int least_used = 2;
  const double used = uses_rest ? 1 - aside : std::max(aside, 0.01);
  require_of_each_class(population, static_cast<int>(std::ceil(least_used / used)), settings, "share",
                        "these splits need");

  Indices trials = indices_below(population.trials.size());
  if (aside > 0) {
    const Fold parts = split_each_class(population.labels, aside, random.fork("aside"));
    trials = uses_rest ? parts.train : parts.test;
  }
  const Indices labels = values_at(population.labels, trials);
  std::vector<Fold> folds(settings.integer("repeats"));
  for (std::size_t repeat = 0; repeat < folds.size(); ++repeat) {
    folds[repeat] = within(trials, split_each_class(labels, settings.number("share"), random.fork(repeat)));
  }
  return folds;
}

/// Each trial's group, counted afresh within each subject unless the groups are the subjects.
Indices group_numbers(const Population& population, const std::string& level) {
  const Indices groups = population.table.groups(level);
  std::map<int, std::map<int, int>> seen;
  Indices numbers;
  for (const Indices& rows : population.trials) {
    auto& known = seen[level == "subject" ? 0 : population.table.rows[rows.front()].subject];
    numbers.push_back(known.emplace(groups[rows.front()], known.size()).first->second);
  }
  return numbers;
}

std::vector<Fold> by_groups(const Population& population, const Settings& settings,
                            std::set<std::string>& /*remarks*/) {
  const std::string level = settings.text("by");
  std::vector<Fold> folds = folds_from(group_numbers(population, level));
  if (folds.size() < 2) {
    throw settings.error("by", concat(population.has, " only one ", level, level == "subject" ? "" : " a subject",
                                      ", but folds by ", level, " need at least two."));
  }
  return folds;
}

/// A subject who has only one run is divided by time.
Fold earlier_against_later(const Population& population, std::set<std::string>& remarks) {
  const Indices runs = group_numbers(population, "run");
  Indices subjects(runs.size());
  for (int trial = 0; trial < std::ssize(runs); ++trial) {
    subjects[trial] = population.table.rows[population.first_row(trial)].subject;
  }
  Fold fold;
  for (const Indices& trials : places_of_each(subjects)) {
    const int last_run = trials.empty() ? 0 : std::ranges::max(values_at(runs, trials));
    for (std::size_t place = 0; place < trials.size(); ++place) {
      const bool is_later = last_run > 0 ? 2 * runs[trials[place]] > last_run : 2 * place >= trials.size();
      (is_later ? fold.test : fold.train).push_back(trials[place]);
      remarks.insert(
          last_run > 0
              ? "The runs that the split names are not there, so each subject's earlier runs train and the later half "
                "tests."
              : "Where a subject has only one run, the first half of its trials trains and the second half tests.");
    }
  }
  return fold;
}

std::vector<Fold> by_runs(const Population& population, const Settings& settings, std::set<std::string>& remarks) {
  const std::vector<std::string> train = settings.texts("train");
  const std::vector<std::string> test = settings.texts("test");
  const auto both = std::ranges::find_if(train, [&](const std::string& run) { return is_among(run, test); });
  if (both != train.end()) {
    throw settings.error("test", concat("Run ", *both, " can't both train and test."), ErrorCode::bad_recipe);
  }
  const FeatureTable& table = population.table;
  const auto has_any = [&](const std::vector<std::string>& runs) {
    return std::ranges::any_of(table.recordings,
                               [&](const Origin& origin) { return is_among(origin.identity.run, runs); });
  };
  if (!has_any(train) || !has_any(test)) {
    return {earlier_against_later(population, remarks)};
  }
  Fold fold;
  for (int trial = 0; trial < std::ssize(population.trials); ++trial) {
    if (table.is_of_runs(population.first_row(trial), train)) {
      fold.train.push_back(trial);
    } else if (table.is_of_runs(population.first_row(trial), test)) {
      fold.test.push_back(trial);
    }
  }
  return {fold};
}

const bool registered =
    add_split({.name = "stratified",
               .title = "Stratified folds",
               .help = "Each trial tests once, and every fold has its share of each class.",
               .method = "Trials were dealt into {folds} stratified folds (seed {seed}), of which each tested in turn.",
               .parameters = {{.name = "folds",
                               .type = ValueType::integer,
                               .initial = "5",
                               .min = 2,
                               .max = 100,
                               .help = "The number of folds."},
                              seed_parameter}},
              stratified) &&
    add_split({.name = "hold-out",
               .title = "Hold-out",
               .help = "One random share of the trials tests, drawn as scikit-learn draws it.",
               .method = "A random share of {share} of the trials was held out for testing (seed {seed}).",
               .parameters = {share_parameter, seed_parameter}},
              held_out) &&
    add_split(
        {.name = "shuffles",
         .title = "Repeated random splits",
         .help = "A random share of each class tests, several times over.",
         .method = "Trials were split {repeats} times at random within each class, with a share of {share} testing "
                   "and a share of {setAside} set aside for choosing settings.",
         .parameters = {{.name = "repeats",
                         .type = ValueType::integer,
                         .initial = "10",
                         .min = 1,
                         .max = 1000,
                         .help = "The number of splits."},
                        share_parameter,
                        {.name = "setAside",
                         .initial = "0",
                         .min = 0,
                         .max = 0.9,
                         .advanced = true,
                         .help = "The share of each class that is kept apart for a search."},
                        {.name = "use",
                         .type = ValueType::choice,
                         .initial = R"("rest")",
                         .choices = {"rest", "set-aside"},
                         .advanced = true,
                         .help = "Which of the two parts is split."},
                        seed_parameter}},
        shuffles) &&
    add_split({.name = "groups",
               .title = "Folds by run, session or subject",
               .help = "Each run, session or subject tests in turn, and the others train.",
               .method = "Each {by} tested in turn, and the others trained.",
               .parameters = {{.name = "by",
                               .type = ValueType::choice,
                               .initial = R"("run")",
                               .choices = {"run", "session", "subject"},
                               .help = "What is left out."}}},
              by_groups) &&
    add_split(
        {.name = "runs",
         .title = "Some runs against others",
         .help = "Some runs train, and others test.",
         .method = "Runs {train} trained, and runs {test} tested.",
         .parameters = {{.name = "train", .type = ValueType::texts, .initial = "[]", .help = "The runs that train."},
                        {.name = "test", .type = ValueType::texts, .initial = "[]", .help = "The runs that test."}}},
        by_runs);

}  // namespace

Indices Population::rows_of(const Indices& chosen) const {
  Indices rows;
  for (const int trial : chosen) {
    rows.insert(rows.end(), trials[trial].begin(), trials[trial].end());
  }
  return rows;
}

Registry<Split>& splits() {
  static Registry<Split> registry("split");
  return registry;
}

}  // namespace sulcus
