// Expected values are from scikit-learn and SciPy.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>

#include "ml/metrics.hpp"
#include "ml/splits.hpp"
#include "ml/statistics.hpp"
#include "ml/transform.hpp"

namespace sulcus {
namespace {

auto near(double value) { return Catch::Matchers::WithinRel(value, 1e-9); }

const Indices labels{2, 0, 0, 1, 2, 2, 0, 1, 1, 0, 2, 0, 0, 1, 2, 0, 1, 0};

TEST_CASE("The hold-out is train_test_split's", "[evaluation]") {
  const Fold fold = hold_out(75, 0.25, 42);
  CHECK(fold.test == Indices{4, 63, 10, 0, 35, 61, 28, 12, 69, 64, 34, 42, 49, 18, 9, 22, 5, 33, 56});
  CHECK(fold.train.size() == 56);
}

TEST_CASE("Stratified folds are StratifiedKFold's", "[evaluation]") {
  const Indices expected{0, 3, 3, 1, 2, 1, 1, 2, 3, 2, 0, 0, 0, 0, 3, 2, 1, 1};
  const std::vector<Fold> folds = stratified_folds(labels, 4, 7);
  REQUIRE(folds.size() == 4);
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    CHECK(folds[fold].test == places_of_each(expected)[fold]);
  }
}

TEST_CASE("A split within each class uses every row once, and trains on every class", "[evaluation]") {
  Random random(1);
  for (int repeat = 0; repeat < 50; ++repeat) {
    const Fold fold = split_each_class(labels, random.uniform(), random.fork(repeat));
    Indices all(labels.size());
    std::ranges::merge(fold.train, fold.test, all.begin());
    CHECK(all == indices_below(labels.size()));
    for (const int label : {0, 1, 2}) {
      CHECK(std::ranges::count(values_at(labels, fold.train), label) > 0);
    }
  }
}

TEST_CASE("Measures of a confusion matrix", "[evaluation]") {
  const Indices predicted{2, 0, 1, 1, 2, 0, 0, 1, 0, 0, 2, 0, 2, 1, 2, 0, 0, 0};
  const Confusion confusion = Confusion::of(labels, predicted, 3);
  CHECK(confusion.correct() == 13);
  CHECK_THAT(confusion.mean(&Confusion::precision), near(0.7388888888888889));
  CHECK_THAT(confusion.mean(&Confusion::recall), near(0.7166666666666668));
  CHECK_THAT(confusion.mean(&Confusion::f1), near(0.7241830065359478));
  CHECK_THAT(confusion.specificity(0), near(7.0 / 10));
  // Each mistake counts against two of the three classes.
  CHECK_THAT(confusion.mean(&Confusion::accuracy), near(1 - (2.0 * 5 / 18 / 3)));
}

TEST_CASE("The ROC curve takes tied scores together", "[evaluation]") {
  const std::vector scores{0.1, 0.4, 0.35, 0.8, 0.4, 0.7, 0.2, 0.4};
  const Roc roc = roc_curve(scores, std::vector<std::uint8_t>{0, 0, 1, 1, 1, 0, 0, 1});
  CHECK_THAT(auc(roc), near(0.6875));
  CHECK_THAT(equal_error_rate(roc), near(0.5));
  CHECK_THAT(true_positive_rate_at(roc, 0.3), near(0.25));
  CHECK(std::isnan(auc(roc_curve(scores, std::vector<std::uint8_t>(scores.size())))));
}

TEST_CASE("Of equal scores the first class ranks first", "[evaluation]") {
  const Matrix scores{{1, 3, 2}, {5, 5, 0}};
  CHECK(predictions(scores) == Indices{1, 0});
  CHECK(ranks_of_truth(scores, Indices{0, 1}) == Indices{2, 1});
}

TEST_CASE("Tests and intervals", "[evaluation]") {
  CHECK_THAT(binomial_tail(43, 75, 0.5), near(0.12402287094626392));
  CHECK_THAT(binomial_tail(400, 10000, 1.0 / 32), Catch::Matchers::WithinRel(7.657808429374518e-07, 1e-7));
  CHECK_THAT(wilson_interval(43.0 / 75, 75).from, near(0.46052792329276926));
  CHECK_THAT(wilson_interval(43.0 / 75, 75).to, near(0.6789925798097525));
  CHECK_THAT(mcnemar_test(4, 12), near(0.076812744140625));
  CHECK_THAT(sign_flip_test(std::vector{0.1, 0.05, -0.02, 0.2, 0.07, 0.0, 0.11, -0.06}, Random(0)), near(0.109375));
}

TEST_CASE("Electrode choice keeps the channels that differ, and cuts covariances down to them", "[evaluation]") {
  // The variances are A: flat, B: by class, C: by row, D: mostly by class.
  const Matrix variances{{1, 1, 1, 1}, {1, 1, 2, 2}, {1, 9, 1, 7}, {1, 9, 2, 8}};
  Features rows{.values = Matrix::Constant(4, 16, -0.5),
                .columns = {.channels = {"A", "B", "C", "D"}, .covariance_order = 4}};
  for (Index channel = 0; channel < 4; ++channel) {
    rows.values.col(5 * channel) = variances.col(channel);
  }
  const Context context;
  const Settings settings = Settings::parse(R"({"type": "best-channels", "count": 2})", transforms());
  const auto fitted = transforms()[settings].fit(TrainingSet(rows, {0, 0, 1, 1}, 2), settings, context);
  const Features kept = transforms()[settings].load(fitted->save(), settings)->apply(rows, context);
  CHECK(kept.columns.channels == std::vector<std::string>{"B", "D"});
  CHECK(kept.columns.covariance_order == 2);
  CHECK(Matrix(kept.values.row(3)) == Matrix{{9, -0.5, -0.5, 8}});
}

}  // namespace
}  // namespace sulcus
