#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "kernels/linear_algebra.hpp"
#include "ml/classifier.hpp"
#include "ml/grid_search.hpp"
#include "ml/model_support.hpp"
#include "ml/transform.hpp"

using namespace sulcus;

namespace {

constexpr Index order = 3;

/// Covariance matrices. In class k, channel k is the strongest.
TrainingSet examples(const std::vector<int>& present, int classes, std::uint64_t seed) {
  Random random(seed);
  Features features{.values = Matrix(8 * present.size(), order * order),
                    .columns = {.channels = {"C3", "Cz", "C4"}, .covariance_order = order}};
  std::vector<int> labels;
  for (Index row = 0; row < features.values.rows(); ++row) {
    labels.push_back(present[row % present.size()]);
    Matrix mixing = Matrix::NullaryExpr(order, order, [&] { return 0.1 * random.normal(); });
    mixing.diagonal().array() += 1;
    mixing(labels.back(), labels.back()) += 1;
    const Matrix covariance = gram(mixing);
    std::copy_n(covariance.data(), covariance.size(), features.values.row(row).data());
  }
  return {features, labels, classes};
}

/// Mirror ridge takes only tangent vectors. Every other classifier takes the matrices as they are.
TrainingSet in_form_for(const Settings& classifier, const TrainingSet& matrices) {
  if (classifier.type() != "mirror-ridge") {
    return matrices;
  }
  const Settings tangent_space = Settings::parse(R"("tangent-space")", adaptations());
  return matrices.with(adaptations()[tangent_space](matrices.features(), tangent_space, Context()));
}

/// Every classifier at its defaults, cut down where those would take long, and the other forms that some take.
std::vector<std::string> every_classifier() {
  const std::map<std::string, std::vector<std::string>> forms{
      {"knn", {R"("k": 3)", R"("k": 1, "p": 1)"}},
      {"mlp", {R"("layers": [8], "epochs": 30, "learningRate": 0.05)"}},
      {"forest", {R"("trees": 7)", R"("trees": 7, "criterion": "entropy", "leastToSplit": 5)"}},
      {"svm", {R"("kernel": "rbf")", R"("kernel": "linear")", R"("kernel": "polynomial", "offset": 1)"}},
      {"adaboost",
       {R"("rounds": 6)", R"("rounds": 6, "algorithm": "SAMME.R")", R"("base": {"type": "forest", "trees": 5})",
        R"("rounds": 3, "base": {"type": "svm", "C": 100}, "algorithm": "SAMME.R")"}}};
  std::vector<std::string> all;
  for (const Spec& spec : classifiers().specs()) {
    if (!forms.contains(spec.name)) {
      all.push_back(in_quotes(spec.name));
      continue;
    }
    for (const std::string& form : forms.at(spec.name)) {
      all.push_back(concat(R"({"type": ")", spec.name, R"(", )", form, "}"));
    }
  }
  return all;
}

double accuracy(const Matrix& scores, const TrainingSet& truth) {
  double right = 0;
  for (Index row = 0; row < scores.rows(); ++row) {
    right += best_class(scores, row) == truth.labels()[row] ? 1 : 0;
  }
  return right / static_cast<double>(scores.rows());
}

/// Copies of a tensor that is cut short, empty, or full of wild numbers.
std::vector<Tensor> damaged(const Tensor& tensor) {
  std::vector<Tensor> copies{Tensor()};
  Tensor::Shape shorter = tensor.shape();
  if (!shorter.empty() && shorter.front() > 0) {
    const std::size_t bytes = tensor.bytes().size() / shorter.front() * (shorter.front() - 1);
    --shorter.front();
    copies.emplace_back(tensor.type(), shorter, tensor.bytes().first(bytes), nullptr);
  }
  if (tensor.type() == ElementType::i32) {
    for (const int wild : {-7, 0, 1, 1 << 30}) {
      copies.push_back(Tensor::of(std::vector<int>(tensor.values<int>().size(), wild), tensor.shape()));
    }
  }
  return copies;
}

}  // namespace

TEST_CASE("Every classifier keeps the contract") {
  const std::string text = GENERATE(from_range(every_classifier()));
  INFO(text);
  const Settings settings = Settings::parse(text, classifiers());
  const Classifier& classifier = classifiers()[settings];
  const Context context;
  const auto fit = [&](const TrainingSet& training) { return classifier.fit(training, settings, Random(1), context); };
  const TrainingSet training = in_form_for(settings, examples({0, 1, 2}, 3, 1));
  const TrainingSet test = in_form_for(settings, examples({0, 1, 2}, 3, 2));
  const auto model = fit(training);
  const Matrix scores = model->scores(test.features(), context);

  {
    INFO("It scores each class of each row, and learns");
    REQUIRE(scores.rows() == test.values().rows());
    REQUIRE(scores.cols() == 3);
    CHECK(scores.allFinite());
    CHECK(accuracy(scores, test) > 0.8);
  }
  {
    INFO("A row's scores don't depend on the other rows");
    const Matrix alone = model->scores({test.values().bottomRows(1), test.features().columns}, context);
    CHECK(alone.isApprox(scores.bottomRows(1), 1e-5));
  }
  {
    INFO("Threads change no bit");
    const Context threads(3);
    CHECK(classifier.fit(training, settings, Random(1), threads)->scores(test.features(), threads) == scores);
  }
  {
    INFO("It scores the same after saving and loading");
    CHECK(classifier.load(model->save(), settings)->scores(test.features(), context) == scores);
  }
  {
    INFO("Damaged tensors are refused, or do no harm");
    const Tensors saved = model->save();
    CHECK_THROWS_AS(classifier.load({}, settings), Error);
    for (const auto& [name, tensor] : saved) {
      for (const Tensor& copy : damaged(tensor)) {
        Tensors changed = saved;
        changed[name] = copy;
        try {
          const Matrix rescored = classifier.load(changed, settings)->scores(test.features(), context);
          CHECK(rescored.rows() == scores.rows());
        } catch (const Error& error) {
          CHECK(error.problem().code != ErrorCode::internal);
        }
      }
    }
  }
  {
    INFO("Rows of another width are refused");
    CHECK_THROWS_AS(model->scores({Matrix::Ones(2, 4), {.covariance_order = 2}}, context), Error);
  }
  {
    INFO("A class without rows is never predicted");
    const TrainingSet two = in_form_for(settings, examples({1, 2}, 3, 3));
    const Matrix partial = fit(two)->scores(two.features(), context);
    REQUIRE(partial.cols() == 3);
    CHECK(accuracy(partial, two) > 0.8);
  }
  {
    INFO("Constant columns give finite scores");
    Features constant = training.features();
    constant.values.rowwise() = training.values().row(0);
    CHECK(fit(training.with(constant))->scores(test.features(), context).allFinite());
  }
}

TEST_CASE("Settings that are scored together get the scores that each gets alone") {
  const Context context;
  const TrainingSet training = examples({0, 1, 2}, 3, 4);
  const Features rows = examples({0, 1, 2}, 3, 5).features();
  const std::string grid = GENERATE(
      R"([{"type": "knn", "k": 7}, {"type": "knn", "p": 1}, {"type": "knn", "k": 2}])",
      R"([{"type": "svm", "C": 10, "tolerance": 1e-6}, {"type": "svm", "C": 10, "tolerance": 0.5},
          {"type": "svm", "kernel": "sigmoid"}, {"type": "svm", "C": 0.5}])",
      R"([{"type": "forest", "trees": 6, "leastToSplit": 12}, {"type": "forest", "trees": 2}, {"type": "forest", "trees": 5},
          {"type": "forest", "trees": 3, "leastToSplit": 100}, {"type": "forest", "trees": 3, "criterion": "entropy"}])",
      R"([{"type": "adaboost", "rounds": 5}, {"type": "adaboost", "rounds": 2}, {"type": "adaboost", "rounds": 3, "learningRate": 0.1}])");
  std::vector<Settings> settings;
  for (const Json& point : parse_json(grid, "The grid")) {
    settings.push_back(Settings::check(point, classifiers()));
  }
  const std::vector<Indices> groups = work_groups(settings);
  CHECK(groups.size() == 2);
  for (const Indices& group : groups) {
    const std::vector<Matrix> together = score_together(training, rows, values_at(settings, group), Random(1), context);
    for (std::size_t index = 0; index < group.size(); ++index) {
      const Settings& one = settings[group[index]];
      INFO(one.dump());
      CHECK(together[index].isApprox(classifiers()[one].fit(training, one, Random(1), context)->scores(rows, context)));
    }
  }
}

TEST_CASE("A greedy search tries one parameter at a time, and an exhaustive one every point") {
  const bool greedy = GENERATE(false, true);
  GridSearch search({3, 4}, {0, 0}, greedy);
  for (auto points = search.next(); !points.empty(); points = search.next()) {
    for (const GridSearch::Point& point : points) {
      search.record(point, point == Indices{0, 3} ? 9 : -std::abs(point[0] - 1) - std::abs(point[1] - 2));
    }
  }
  CHECK(search.tried().size() == search.size());
  CHECK(search.size() == (greedy ? 6 : 12));
  CHECK(search.best().point == (greedy ? Indices{1, 2} : Indices{0, 3}));
}

TEST_CASE("Logistic regression ends where its gradient vanishes, with few columns or many") {
  const int classes = GENERATE(2, 3);
  const Index columns = GENERATE(3, 20);
  Random random(6);
  const Matrix values = Matrix::NullaryExpr(12, columns, [&] { return 5 + random.normal(); });
  std::vector<int> labels(12);
  for (int row = 0; row < 12; ++row) {
    labels[row] = row % classes;
  }
  const Context context;
  const Settings settings = Settings::parse(R"({"type": "logistic", "C": 2})", classifiers());
  const auto model = classifiers()[settings].fit({{values}, labels, classes}, settings, random, context);

  Matrix residuals = model->scores({values}, context);
  for (int row = 0; row < 12; ++row) {
    --residuals(row, labels[row]);
  }
  const Matrix weights = as_matrix(model->save().at("weights"));
  const Matrix gradient = weights.leftCols(columns) + (2 * product_atb(residuals, values));
  CHECK(gradient.bottomRows(classes - 1).norm() < 1e-3);
  CHECK(residuals.colwise().sum().norm() < 1e-4);
}

TEST_CASE("Scalers use the training rows' statistics, and only shift a constant column") {
  const Context context;
  const TrainingSet training({Matrix{{1, 0.1}, {3, 0.1}, {3, 0.1}, {1, 0.1}}}, {0, 1, 0, 1}, 2);
  const auto [name, expected] = GENERATE(std::pair{"standardise", 3.0}, std::pair{"min-max", 2.0});
  const Settings settings = Settings::check(Json(name), transforms());
  const auto scaler =
      transforms()[settings].load(transforms()[settings].fit(training, settings, context)->save(), settings);
  CHECK(scaler->apply({Matrix{{5, 1.1}}}, context).values.isApprox(Matrix{{expected, 1}}));
}
