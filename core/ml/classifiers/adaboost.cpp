#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "ml/classifiers/weak_learner.hpp"
#include "ml/model_support.hpp"
#include "ml/tensor_groups.hpp"

namespace sulcus {
namespace {

constexpr double tiny = std::numeric_limits<double>::epsilon();

struct Round {
  std::unique_ptr<Model> model;
  double weight = 1;
};

/// The weighted votes of the rounds so far.
struct Tally {
  Matrix votes;
  double weight = 0;
};

/// Turns a round's scores into its say on each class.
class Voting {
 public:
  explicit Voting(const Settings& settings)
      : real_(settings.text("algorithm") == "SAMME.R"),
        needs_softmax_(!weak_learners()[settings.child("base")].gives_probabilities) {}

  [[nodiscard]] bool real() const { return real_; }

  /// SAMME gives 1 to the best class, and SAMME.R each class the logarithm of its probability.
  [[nodiscard]] Matrix votes(Matrix scores) const {
    if (real_) {
      if (needs_softmax_) {
        softmax_rows(scores);
      }
      return scores.array().max(tiny).log();
    }
    for (Index row = 0; row < scores.rows(); ++row) {
      scores.row(row) = Eigen::RowVectorXd::Unit(scores.cols(), best_class(scores, row));
    }
    return scores;
  }

  void add(Tally& tally, const Round& round, const Features& rows, const Context& context) const {
    const Matrix say = round.weight * votes(round.model->scores(rows, context));
    if (tally.weight == 0) {
      tally.votes.setZero(say.rows(), say.cols());
    }
    require_intact(say.cols() == tally.votes.cols());
    tally.votes += say;
    tally.weight += round.weight;
  }

  [[nodiscard]] Matrix scores(const Tally& tally) const {
    Matrix mean = tally.votes / tally.weight;
    if (real_) {
      softmax_rows(mean);
    }
    return mean;
  }

 private:
  bool real_;
  bool needs_softmax_;
};

/// Hands each round to `take`. It ends early with a round that makes no mistake, and under SAMME before one that is no
/// better than guessing.
void boost(const TrainingSet& training, const Settings& settings, int count, const Random& random,
           const Context& context, const std::function<void(Round)>& take) {
  require_learnable(training);
  const Settings base = settings.child("base");
  const WeightedFit fit = weak_learners()[base].prepare(training, base, context);
  const Voting voting(settings);
  const double rate = settings.number("learningRate");
  const std::vector<int> present = present_classes(training);
  const auto classes = static_cast<double>(present.size());
  const std::vector<int>& labels = training.labels();

  Vector weights = Vector::Constant(std::ssize(labels), 1.0 / static_cast<double>(labels.size()));
  for (int number = 0; number < count; ++number) {
    Round round{.model = fit({weights.data(), labels.size()}, random.fork(number))};
    const Matrix votes = voting.votes(round.model->scores(training.features(), context));
    Vector missed(weights.size());
    for (Index row = 0; row < missed.size(); ++row) {
      missed(row) = best_class(votes, row) == labels[row] ? 0 : 1;
    }
    const double error = missed.dot(weights) / weights.sum();
    const bool useless = !voting.real() && error >= 1 - (1 / classes);
    if (error == 0 || useless) {
      if (error == 0 || number == 0) {
        take(std::move(round));
      }
      break;
    }

    Vector growth(weights.size());
    if (voting.real()) {
      for (Index row = 0; row < growth.size(); ++row) {
        growth(row) = rate * (votes(row, present).mean() - votes(row, labels[row]));
      }
    } else {
      round.weight = rate * std::log((1 - error) / error * (classes - 1));
      growth = round.weight * missed;
    }
    weights.array() *= (growth.array() - growth.maxCoeff()).exp();
    weights = (weights / weights.sum()).cwiseMax(tiny);
    take(std::move(round));
  }
}

class AdaBoost : public Model {
 public:
  AdaBoost(std::vector<Round> rounds, const Settings& settings) : rounds_(std::move(rounds)), voting_(settings) {}

  [[nodiscard]] Matrix scores(const Features& rows, const Context& context) const override {
    Tally tally;
    for (const Round& round : rounds_) {
      voting_.add(tally, round, rows, context);
    }
    return voting_.scores(tally);
  }

  /// A round's tensors have its number and a dot before their names.
  [[nodiscard]] Tensors save() const override {
    Tensors tensors;
    Matrix weights(rounds_.size(), 1);
    for (Index index = 0; index < weights.size(); ++index) {
      weights(index) = rounds_[index].weight;
      add_tensors(tensors, concat(index, "."), rounds_[index].model->save());
    }
    tensors.emplace("weights", to_tensor(weights));
    return tensors;
  }

 private:
  std::vector<Round> rounds_;
  Voting voting_;
};

std::unique_ptr<Model> fit_adaboost(const TrainingSet& training, const Settings& settings, Random random,
                                    const Context& context) {
  std::vector<Round> rounds;
  boost(training, settings, settings.integer("rounds"), random, context,
        [&](Round round) { rounds.push_back(std::move(round)); });
  return std::make_unique<AdaBoost>(std::move(rounds), settings);
}

std::unique_ptr<Model> load_adaboost(const Tensors& tensors, const Settings& settings) {
  const Settings base = settings.child("base");
  const Matrix weights = saved_matrix(tensors, "weights", any_size, 1);
  require_intact(weights.minCoeff() > 0);
  std::vector<Round> rounds(weights.size());
  for (Index index = 0; index < weights.size(); ++index) {
    rounds[index] = {.model = weak_learners()[base].load(tensors_under(tensors, concat(index, ".")), base),
                     .weight = weights(index)};
  }
  return std::make_unique<AdaBoost>(std::move(rounds), settings);
}

/// The longest run of rounds holds the shorter ones.
std::vector<Matrix> score_each_adaboost(const TrainingSet& training, const Features& rows,
                                        std::span<const Settings> settings, Random random, const Context& context) {
  std::vector<int> stages(settings.size());
  std::ranges::transform(settings, stages.begin(), [](const Settings& one) { return one.integer("rounds"); });
  const Voting voting(settings.front());
  std::vector<Matrix> scores(settings.size());
  Tally tally;
  int done = 0;
  boost(training, settings.front(), std::ranges::max(stages), random, context, [&](const Round& round) {
    voting.add(tally, round, rows, context);
    ++done;
    const Matrix so_far = voting.scores(tally);
    for (std::size_t index = 0; index < stages.size(); ++index) {
      if (done <= stages[index]) {
        scores[index] = so_far;
      }
    }
  });
  return scores;
}

std::string all_but_rounds(const Settings& settings) {
  return concat(settings.child("base").dump(), settings.text("algorithm"), fixed(settings.number("learningRate"), 20));
}

const bool registered = classifiers().add(
    {.name = "adaboost",
     .title = "AdaBoost",
     .help = "Fits a model again and again, each time with more weight on the rows that it got wrong.",
     .method = "Rows were classified by AdaBoost ({algorithm}, up to {rounds} rounds, learning rate {learningRate}).",
     .citation = "Zhu, Zou, Rosset and Hastie (2009). Multi-class AdaBoost. Statistics and Its Interface 2, 349–360.",
     .parameters = {{.name = "base",
                     .type = ValueType::component,
                     .initial = R"("stump")",
                     .family = &weak_learners(),
                     .help = "The model that each round fits."},
                    {.name = "rounds",
                     .type = ValueType::integer,
                     .initial = "50",
                     .min = 1,
                     .max = 10'000,
                     .help = "The most rounds. A round without a mistake is the last."},
                    {.name = "learningRate",
                     .initial = "1",
                     .min = 1e-6,
                     .max = 10,
                     .help = "How far each round moves the rows' weights."},
                    {.name = "algorithm",
                     .type = ValueType::choice,
                     .initial = R"("SAMME")",
                     .choices = {"SAMME", "SAMME.R"},
                     .advanced = true,
                     .help = "SAMME counts each round's votes, and SAMME.R its probabilities."}}},
    {.fit = fit_adaboost,
     .load = load_adaboost,
     .score_each = score_each_adaboost,
     .shared_work = all_but_rounds,
     .cost = 250});

}  // namespace
}  // namespace sulcus
