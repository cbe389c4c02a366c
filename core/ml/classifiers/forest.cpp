#include <algorithm>
#include <map>

#include "ml/classifiers/tree_growth.hpp"
#include "ml/classifiers/weak_learner.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

GrowthRules rules_of(const Settings& settings) {
  return {.entropy = settings.text("criterion") == "entropy", .least_to_split = settings.integer("leastToSplit")};
}

WeightedFit prepare_forest(const TrainingSet& training, const Settings& settings, const Context& context) {
  require_learnable(training);
  return [&training, settings, &context, ranked = RankedColumns(training.values(), context)](
             std::span<const double> weights, const Random& random) {
    return tree_model(
        grow_trees(training, ranked, settings.integer("trees"), rules_of(settings), weights, random, context),
        training.values().cols(), training.classes());
  };
}

std::unique_ptr<Model> fit_forest(const TrainingSet& training, const Settings& settings, Random random,
                                  const Context& context) {
  return prepare_forest(training, settings, context)({}, random);
}

/// Grows the largest and deepest forest, and reads the others out of it.
std::vector<Matrix> score_each_forest(const TrainingSet& training, const Features& rows,
                                      std::span<const Settings> settings, Random random, const Context& context) {
  require_learnable(training);
  require_scorable(rows, training.values().cols());
  std::map<int, std::multimap<int, std::size_t>> sizes_by_depth;
  int most_trees = 0;
  for (std::size_t index = 0; index < settings.size(); ++index) {
    sizes_by_depth[settings[index].integer("leastToSplit")].emplace(settings[index].integer("trees"), index);
    most_trees = std::max(most_trees, settings[index].integer("trees"));
  }
  GrowthRules rules = rules_of(settings.front());
  rules.least_to_split = sizes_by_depth.begin()->first;
  rules.votes_below = sizes_by_depth.rbegin()->first;
  const std::vector<Tree> trees =
      grow_trees(training, RankedColumns(training.values(), context), most_trees, rules, {}, random, context);

  std::vector<Matrix> scores(settings.size());
  for (const auto& [least_to_split, sizes] : sizes_by_depth) {
    Matrix votes = Matrix::Zero(rows.values.rows(), training.classes());
    int counted = 0;
    for (const auto& [size, index] : sizes) {
      add_votes(std::span(trees).subspan(counted, size - counted), rows.values, least_to_split, votes, context);
      counted = size;
      scores[index] = votes / size;
    }
  }
  return scores;
}

std::string criterion_of(const Settings& settings) { return settings.text("criterion"); }

const Spec spec{.name = "forest",
                .title = "Random forest",
                .help = "Many decision trees vote, each grown on a random sample of the rows and the features.",
                .method = "Rows were classified by a random forest of {trees} trees ({criterion} criterion).",
                .citation = "Breiman (2001). Random forests. Machine Learning 45, 5–32.",
                .parameters = {{.name = "trees",
                                .type = ValueType::integer,
                                .initial = "100",
                                .min = 1,
                                .max = 10'000,
                                .help = "How many trees vote."},
                               {.name = "criterion",
                                .type = ValueType::choice,
                                .initial = R"("gini")",
                                .choices = {"gini", "entropy"},
                                .advanced = true,
                                .help = "The impurity that each split is to lower."},
                               {.name = "leastToSplit",
                                .type = ValueType::integer,
                                .initial = "2",
                                .min = 2,
                                .max = 1'000'000,
                                .advanced = true,
                                .help = "A node with fewer rows is not split."}}};

const bool registered = classifiers().add(spec, {.fit = fit_forest,
                                                 .load = load_tree_model,
                                                 .score_each = score_each_forest,
                                                 .shared_work = criterion_of,
                                                 .cost = 200});
const bool boostable = weak_learners().add(spec, {.prepare = prepare_forest, .load = load_tree_model});

}  // namespace
}  // namespace sulcus
