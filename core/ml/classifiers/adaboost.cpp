#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "ml/classifiers/weak_learner.hpp"
#include "ml/model_support.hpp"
#include "ml/pipeline.hpp"

namespace sulcus {
namespace {

constexpr double tiny = std::numeric_limits<double>::epsilon();
constexpr int most_rounds = 10'000;

struct Round {
  std::unique_ptr<Model> model;
  double weight = 1;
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

  /// The scores after each of `stages` rounds, or after all rounds where boosting ended sooner.
  [[nodiscard]] std::vector<Matrix> staged(const std::vector<Round>& rounds, const std::vector<int>& stages,
                                           const Features& rows, const Context& context) const {
    std::vector<Matrix> scores(stages.size());
    Matrix sum;
    double total_weight = 0;
    for (Index done = 1; done <= std::ssize(rounds); ++done) {
      const Round& round = rounds[done - 1];
      const Matrix say = round.weight * votes(round.model->scores(rows, context));
      require_intact(done == 1 || say.cols() == sum.cols());
      sum = done == 1 ? say : Matrix(sum + say);
      total_weight += round.weight;
      for (std::size_t stage = 0; stage < stages.size(); ++stage) {
        if (std::min<Index>(stages[stage], std::ssize(rounds)) == done) {
          scores[stage] = sum / total_weight;
          if (real_) {
            softmax_rows(scores[stage]);
          }
        }
      }
    }
    return scores;
  }

 private:
  bool real_;
  bool needs_softmax_;
};

/// It ends early with a round that makes no mistake, and under SAMME before one that is no better than guessing.
std::vector<Round> boost(const TrainingSet& training, const Settings& settings, int count, const Random& random,
                         const Context& context) {
  require_learnable(training);
  const Settings base = settings.child("base");
  const WeightedFit fit = weak_learners()[base].prepare(training, base, context);
  const Voting voting(settings);
  const double rate = settings.number("learningRate");
  const std::vector<int> present = present_classes(training);
  const auto classes = static_cast<double>(present.size());
  const std::vector<int>& labels = training.labels();

  Vector weights = Vector::Constant(std::ssize(labels), 1.0 / static_cast<double>(labels.size()));
  std::vector<Round> rounds;
  while (std::ssize(rounds) < count) {
    Round round{.model = fit({weights.data(), labels.size()}, random.fork(rounds.size()))};
    const Matrix votes = voting.votes(round.model->scores(training.features(), context));
    Vector missed(weights.size());
    for (Index row = 0; row < missed.size(); ++row) {
      missed(row) = best_class(votes, row) == labels[row] ? 0 : 1;
    }
    const double error = missed.dot(weights) / weights.sum();
    const bool useless = !voting.real() && error >= 1 - (1 / classes);
    if (error == 0 || useless) {
      if (error == 0 || rounds.empty()) {
        rounds.push_back(std::move(round));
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
    rounds.push_back(std::move(round));
  }
  return rounds;
}

class AdaBoost : public Model {
 public:
  AdaBoost(std::vector<Round> rounds, const Settings& settings) : rounds_(std::move(rounds)), voting_(settings) {}

  [[nodiscard]] Matrix scores(const Features& rows, const Context& context) const override {
    return voting_.staged(rounds_, {most_rounds}, rows, context).front();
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
  return std::make_unique<AdaBoost>(boost(training, settings, settings.integer("rounds"), random, context), settings);
}

std::unique_ptr<Model> load_adaboost(const Tensors& tensors, const Settings& settings) {
  const Settings base = settings.child("base");
  const Matrix weights = saved_matrix(tensors, "weights", any_size, 1);
  require_intact(weights.size() <= most_rounds && weights.minCoeff() > 0);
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
  const auto all_but_rounds = [](const Settings& one) {
    return concat(one.child("base").dump(), one.text("algorithm"), fixed(one.number("learningRate"), 20));
  };
  return score_in_groups(settings, all_but_rounds, [&](std::span<const Settings> group) {
    std::vector<int> stages(group.size());
    std::ranges::transform(group, stages.begin(), [](const Settings& one) { return one.integer("rounds"); });
    const std::vector<Round> rounds = boost(training, group.front(), std::ranges::max(stages), random, context);
    return Voting(group.front()).staged(rounds, stages, rows, context);
  });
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
                     .max = most_rounds,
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
    {.fit = fit_adaboost, .load = load_adaboost, .score_each = score_each_adaboost, .cost = 250});

}  // namespace
}  // namespace sulcus
