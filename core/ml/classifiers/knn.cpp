#include "base/text.hpp"
#include "ml/classifier.hpp"
#include "ml/classifiers/neighbours.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

int checked_k(const Settings& settings, Index rows) {
  const int k = settings.integer("k");
  if (k > rows) {
    throw settings.error("k", concat("KNN is to ask ", k, " neighbours, but has only ", counted(rows, "training row"),
                                     ". Choose a smaller k, or add recordings."));
  }
  return k;
}

/// Each class's share of the first `k` neighbours.
Matrix vote(const RowMajor<int>& nearest, int k, const std::vector<int>& labels, int classes) {
  Matrix votes = Matrix::Zero(nearest.rows(), classes);
  for (Index row = 0; row < nearest.rows(); ++row) {
    for (const int neighbour : row_span(nearest, row).first(k)) {
      ++votes(row, labels[neighbour]);
    }
  }
  return votes / k;
}

class Knn : public Model {
 public:
  Knn(Matrix known, std::vector<int> labels, int classes, const Settings& settings)
      : known_(std::move(known)),
        labels_(std::move(labels)),
        classes_(classes),
        k_(checked_k(settings, known_.rows())),
        power_(settings.integer("p")) {}

  [[nodiscard]] Matrix scores(const Features& rows, const Context& context) const override {
    require_scorable(rows, known_.cols());
    return vote(nearest_neighbours(known_, rows.values, k_, power_, context), k_, labels_, classes_);
  }

  [[nodiscard]] Tensors save() const override {
    return {{"rows", to_tensor(known_)}, {"labels", Tensor::of(labels_)}, {"classes", integer_tensor(classes_)}};
  }

 private:
  Matrix known_;
  std::vector<int> labels_;
  int classes_;
  int k_;
  int power_;
};

std::unique_ptr<Model> fit_knn(const TrainingSet& training, const Settings& settings, Random /*random*/,
                               const Context& /*context*/) {
  require_learnable(training);
  return std::make_unique<Knn>(training.values(), training.labels(), training.classes(), settings);
}

std::unique_ptr<Model> load_knn(const Tensors& tensors, const Settings& settings) {
  const int classes = saved_integer(tensors, "classes", 1, most_classes);
  const std::vector<int> labels = saved_integers(tensors, "labels", 0, classes - 1);
  return std::make_unique<Knn>(saved_matrix(tensors, "rows", std::ssize(labels)), labels, classes, settings);
}

/// The neighbours for the largest k hold those for every smaller one.
std::vector<Matrix> score_each_knn(const TrainingSet& training, const Features& rows,
                                   std::span<const Settings> settings, Random /*random*/, const Context& context) {
  require_learnable(training);
  require_scorable(rows, training.values().cols());
  int largest = 0;
  for (const Settings& one : settings) {
    largest = std::max(largest, checked_k(one, training.values().rows()));
  }
  const RowMajor<int> nearest =
      nearest_neighbours(training.values(), rows.values, largest, settings.front().integer("p"), context);
  std::vector<Matrix> scores;
  for (const Settings& one : settings) {
    scores.push_back(vote(nearest, one.integer("k"), training.labels(), training.classes()));
  }
  return scores;
}

std::string metric_of(const Settings& settings) { return to_text(settings.integer("p")); }

const bool registered = classifiers().add(
    {.name = "knn",
     .title = "k nearest neighbours",
     .help = "The training rows most like a row vote on its class. A tie goes to the first class.",
     .method = "Rows were classified by a vote of their {k} nearest neighbours (Minkowski distance, p = {p}).",
     .parameters = {{.name = "k",
                     .type = ValueType::integer,
                     .initial = "5",
                     .min = 1,
                     .max = 10'000,
                     .help = "How many neighbours vote."},
                    {.name = "p",
                     .type = ValueType::integer,
                     .initial = "2",
                     .min = 1,
                     .max = 2,
                     .advanced = true,
                     .help = "1 measures Manhattan distances, and 2 Euclidean ones."}}},
    {.fit = fit_knn, .load = load_knn, .score_each = score_each_knn, .shared_work = metric_of, .cost = 2});

}  // namespace
}  // namespace sulcus
