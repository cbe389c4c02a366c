#include "analysis/decode/plan.hpp"

#include <algorithm>
#include <map>

#include "analysis/decode/shuffling.hpp"
#include "analysis/decode/split.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

Population population_of(const FeatureTable& table, const std::vector<int>& labels, const Indices& rows, bool leaky) {
  Population population{.table = table, .has = "The recordings have"};
  std::map<int, std::size_t> places;
  for (const int row : rows) {
    const auto [place, is_new] = places.emplace(leaky ? row : table.rows[row].trial, places.size());
    if (is_new) {
      population.trials.emplace_back();
      population.labels.push_back(labels[row]);
    } else if (population.labels[place->second] != labels[row]) {
      population.labels[place->second] = static_cast<int>(table.classes.size());
    }
    population.trials[place->second].push_back(row);
  }
  return population;
}

void drop_training_rows_that_overlap(const FeatureTable& table, Fit& fit) {
  const std::vector<Row>& rows = table.rows;
  const auto overlap = [&](int earlier, int later) {
    return rows[earlier].recording == rows[later].recording && rows[later].start < rows[earlier].end;
  };
  std::vector<bool> tainted(rows.size());
  for (const int tested : fit.tests.front().rows) {
    for (int row = tested - 1; row >= 0 && overlap(row, tested); --row) {
      tainted[row] = true;
    }
    for (int row = tested + 1; row < std::ssize(rows) && overlap(tested, row); ++row) {
      tainted[row] = true;
    }
  }
  std::erase_if(fit.train, [&](int row) { return tainted[row]; });
}

Fit fit_of(const Population& population, const Fold& fold, int test, const Twist& twist) {
  Indices train = fold.train;
  if (twist.training_share < 1) {
    const Fold smaller = split_each_class(values_at(population.labels, train), 1 - twist.training_share, Random(0));
    train = values_at(train, smaller.train);
  }
  Fit fit{.train = population.rows_of(train), .tests = {{.number = test, .rows = population.rows_of(fold.test)}}};
  if (!twist.leaky) {
    drop_training_rows_that_overlap(population.table, fit);
  }
  return fit;
}

void check_sides(const Population& population, const Fit& fit, const Settings& split) {
  if (fit.train.empty() || fit.tests.front().rows.empty()) {
    throw split.error({}, concat(population.has, " no trials to ", fit.train.empty() ? "train" : "test", " on."));
  }
}

void check_classes(const Population& population, const std::vector<int>& labels, const Fit& fit,
                   const Settings& split) {
  std::vector<bool> trained(population.table.classes.size());
  for (const int row : fit.train) {
    trained[labels[row]] = true;
  }
  for (const int row : fit.tests.front().rows) {
    if (!trained[labels[row]]) {
      throw split.error({}, concat(population.has, " no trials of ", in_quotes(population.table.classes[labels[row]]),
                                   " left to train on, once those that test are taken out."));
    }
  }
  if (std::ranges::count(trained, true) < 2) {
    throw split.error({}, concat(population.has, " trials of only one class, ",
                                 in_quotes(population.table.classes[labels[fit.train.front()]]), "."));
  }
}

/// Takes the rows of the split's further tests out of `rows`, unless none would be left to train.
std::vector<Fit::Test> take_further_tests(const FeatureTable& table, const Settings& split, int number, Indices& rows) {
  std::vector<Fit::Test> tests;
  for (const Settings& further : split.children("alsoTest")) {
    const std::vector<std::string> runs = further.texts("runs");
    const auto tested = std::ranges::stable_partition(rows, [&](int row) { return !table.is_of_runs(row, runs); });
    ++number;
    if (!tested.empty() && tested.size() < rows.size()) {
      tests.push_back({.number = number, .rows = {tested.begin(), tested.end()}});
      rows.erase(tested.begin(), tested.end());
    }
  }
  return tests;
}

std::vector<Fit> fits_of(const FeatureTable& table, Plan& plan, const Settings& split, int test, int subject,
                         const Twist& twist) {
  Indices rows = indices_below(table.rows.size());
  std::erase_if(rows, [&](int row) { return subject >= 0 && table.rows[row].subject != subject; });
  const std::vector<Fit::Test> further = take_further_tests(table, split, test, rows);
  Population population = population_of(table, plan.labels, rows, twist.leaky);
  if (subject >= 0 && !table.subjects[subject].empty()) {
    population.has = concat("Subject ", table.subjects[subject], " has");
  }
  std::vector<Fit> fits;
  for (const Fold& fold : splits()[split](population, split, plan.remarks)) {
    Fit& fit = fits.emplace_back(fit_of(population, fold, test, twist));
    check_sides(population, fit, split);
    // Shuffled labels may by chance leave a class without training rows.
    if (twist.permutation == 0) {
      check_classes(population, plan.labels, fit, split);
    }
    fit.tests.insert(fit.tests.end(), further.begin(), further.end());
    fit.subject = subject;
  }
  return fits;
}

void borrow_from_others(const FeatureTable& table, std::span<Fit> fits) {
  const Indices lendable = rows_that_train(table, fits);
  for (Fit& fit : fits) {
    fit.borrowed = lendable;
    std::erase_if(fit.borrowed, [&](int row) { return table.rows[row].subject == fit.subject; });
  }
}

bool recordings_give_the_class_away(const FeatureTable& table, const Fit& fit) {
  const int tested = table.rows[fit.tests.front().rows.front()].recording;
  return table.has_one_class_per_recording() &&
         std::ranges::any_of(fit.train, [&](int row) { return table.rows[row].recording == tested; });
}

}  // namespace

std::vector<Parameter> plan_parameters() {
  return {{.name = "splits",
           .type = ValueType::components,
           .initial = R"(["stratified"])",
           .family = &splits(),
           .help = "Which trials train and which test. Pieces of a trial, and epochs that overlap, stay on one side."},
          {.name = "scope",
           .type = ValueType::choice,
           .initial = R"("pooled")",
           .choices = {"pooled", "subject", "subject-and-others"},
           .help = "One model for everyone, one for each subject, or one for each that also learns from the others."}};
}

std::vector<std::string> test_names(const Settings& variant) {
  std::vector<std::string> names;
  for (const Settings& split : variant.children("splits")) {
    names.push_back(split.text("name"));
    for (const Settings& further : split.children("alsoTest")) {
      names.push_back(further.text("name"));
    }
  }
  if (names.empty() || std::set(names.begin(), names.end()).size() < names.size()) {
    throw variant.error("splits", "There must be at least one split, and each test needs a name of its own.",
                        ErrorCode::bad_recipe);
  }
  return names;
}

Plan make_plan(const FeatureTable& table, const Settings& variant, const Twist& twist) {
  Plan plan{.labels = twist.permutation == 0
                          ? table.labels
                          : shuffled_labels(table, Random(variant.integer("seed")).fork(twist.permutation))};
  const std::string scope = variant.text("scope");
  int test = 0;
  for (const Settings& split : variant.children("splits")) {
    const std::size_t first = plan.fits.size();
    for (const int subject : scope == "pooled" ? Indices{-1} : indices_below(table.subjects.size())) {
      std::ranges::move(fits_of(table, plan, split, test, subject, twist), std::back_inserter(plan.fits));
    }
    if (scope == "subject-and-others") {
      borrow_from_others(table, std::span(plan.fits).subspan(first));
    }
    test += 1 + static_cast<int>(split.children("alsoTest").size());
  }
  if (twist == Twist{} && recordings_give_the_class_away(table, plan.fits.front())) {
    plan.remarks.insert(
        "Each recording holds one class, and has trials on both sides of the split. A model may know "
        "the recording and not the class: folds by run or session tell which.");
  }
  return plan;
}

Plan inner_plan(const FeatureTable& table, const Plan& plan, const Fit& fit, int folds) {
  const Population population = population_of(table, plan.labels, fit.train, false);
  Plan inner{.labels = plan.labels};
  for (const Fold& fold : stratified_folds(population.labels, folds, 0)) {
    Fit& part = inner.fits.emplace_back(fit_of(population, fold, 0, {}));
    part.borrowed = fit.borrowed;
    part.subject = fit.subject;
  }
  std::erase_if(inner.fits, [](const Fit& part) { return part.train.empty(); });
  return inner;
}

Indices rows_that_train(const FeatureTable& table, std::span<const Fit> fits) {
  std::vector<bool> trains(table.rows.size());
  for (const Fit& fit : fits) {
    for (const int row : fit.train) {
      trains[row] = true;
    }
  }
  Indices rows = indices_below(table.rows.size());
  std::erase_if(rows, [&](int row) { return !trains[row]; });
  return rows;
}

TrainingSet training_set(const FeatureTable& table, const Plan& plan, const Fit& fit) {
  Indices rows = fit.train;
  rows.insert(rows.end(), fit.borrowed.begin(), fit.borrowed.end());
  Indices groups;
  for (const Row& row : values_at(table.rows, rows)) {
    groups.push_back(row.subject == fit.subject ? 0 : row.subject + 1);
  }
  return {table.features, rows, values_at(plan.labels, rows), static_cast<int>(table.classes.size()),
          std::move(groups)};
}

}  // namespace sulcus
