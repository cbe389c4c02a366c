#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "dsp/covariance.hpp"
#include "ml/metrics.hpp"
#include "ml/pipeline.hpp"
#include "ml/riemann/geometry.hpp"

using namespace sulcus;

namespace {

/// Class n has more power in channel n. The channels sum to zero, the last is flat, and the one before it is a copy.
TrainingSet deficient_covariances(int classes, int rows, Random random) {
  const std::vector<std::string> names{"C3", "C4", "Cz", "Pz", "Fz", "X"};
  const Index order = std::ssize(names);
  Features features{Matrix(rows, order * order), {.channels = names, .covariance_order = order}};
  std::vector<int> labels;
  for (int row = 0; row < rows; ++row) {
    Signals signals = Signals::NullaryExpr(order, 60, [&] { return static_cast<float>(random.normal()); });
    signals.row(labels.emplace_back(row % classes)) *= 4;
    signals.row(3) = signals.row(4) = -signals.topRows(3).colwise().sum() / 2;
    signals.row(5).setZero();
    Matrix::Map(&features.values(row, 0), order, order) = estimate_covariance(signals, CovarianceEstimator::sample, 0);
  }
  return {features, labels, classes};
}

Design design_of(const std::string& transform, const std::string& model) {
  Design design{.model = Settings::parse('"' + model + '"', classifiers())};
  if (!transform.empty()) {
    design.transforms.push_back(Settings::parse('"' + transform + '"', transforms()));
  }
  return design;
}

}  // namespace

TEST_CASE("The Riemannian mean of two matrices is the midpoint of their geodesic") {
  const Matrix a{{4, 1}, {1, 2}};
  const Matrix b{{1, -0.5}, {-0.5, 9}};
  const std::vector<MatrixMap> both{{a.data(), 2, 2}, {b.data(), 2, 2}};
  const Matrix whitener = whitener_of_mean(both, Context());
  CHECK(product(congruence(whitener, a), congruence(whitener, b)).isIdentity(1e-4));
  CHECK(std::abs((4 * squared_distance(whitener, a)) - squared_distance(inverse_square_root(a), b)) < 1e-3);
}

TEST_CASE("Packing keeps a symmetric matrix and its length") {
  const Matrix symmetric{{1, 2, 3}, {2, 4, 5}, {3, 5, 6}};
  CHECK(unpack(pack(symmetric), 3).isApprox(symmetric));
  CHECK(std::abs(pack(symmetric).norm() - symmetric.norm()) < 1e-14);
}

TEST_CASE("Every decoder of covariances learns from rank-deficient data, ignores the threads and survives saving") {
  const auto [transform, model] = GENERATE(table<std::string, std::string>({{"csp", "lda"},
                                                                            {"tangent-space", "lda"},
                                                                            {"tangent-space", "ridge"},
                                                                            {"tangent-space", "mirror-ridge"},
                                                                            {"", "mdm"},
                                                                            {"", "fgmdm"}}));
  const int classes = GENERATE(2, 3);
  CAPTURE(transform, model, classes);
  const Design design = design_of(transform, model);
  const TrainingSet training = deficient_covariances(classes, 15, Random(1));
  const TrainingSet test = deficient_covariances(classes, 6, Random(2));
  const Context context;

  const Pipeline fitted = Pipeline::fit(training, design, Random(0), context);
  const Matrix scores = fitted.scores(test.features(), context);
  CHECK(predictions(scores) == test.labels());
  CHECK(Pipeline::load(fitted.save(), design).scores(test.features(), context) == scores);
  const Context threads(3);
  CHECK(Pipeline::fit(training, design, Random(0), threads).scores(test.features(), threads) == scores);

  Features blank = test.features();
  blank.values.setZero();
  CHECK(fitted.scores(blank, context).allFinite());
}

TEST_CASE("Methods for covariances say so when they are given other features") {
  const TrainingSet powers({Matrix::Identity(4, 4)}, {0, 1, 0, 1}, 2);
  for (const Design& design : {design_of("csp", "lda"), design_of("", "mdm"), design_of("", "mirror-ridge")}) {
    CHECK_THROWS_WITH(Pipeline::fit(powers, design, Random(0), Context()),
                      Catch::Matchers::ContainsSubstring("Choose the features \"covariance\""));
  }
}
