#include <algorithm>

#include "ml/classifiers/svm_machine.hpp"
#include "ml/classifiers/weak_learner.hpp"
#include "ml/model_support.hpp"

namespace sulcus {
namespace {

class Svm : public Model {
 public:
  /// A family of one.
  explicit Svm(SvmFamily family) : family_(std::move(family)) {}

  [[nodiscard]] Matrix scores(const Features& rows, const Context& context) const override {
    require_scorable(rows, family_.support.values.cols());
    return std::move(score_svms(family_, rows.values, context).front());
  }

  [[nodiscard]] Tensors save() const override {
    return {{"gamma", to_tensor<double>(Matrix::Constant(1, 1, family_.kernel.gamma()))},
            {"support", to_tensor(family_.support.values)},
            {"starts", Tensor::of(family_.support.starts)},
            {"strengths", to_tensor(family_.machines.front().strengths)},
            {"biases", to_tensor(family_.machines.front().biases)}};
  }

 private:
  SvmFamily family_;
};

std::unique_ptr<Model> fit_svm(const TrainingSet& training, const Settings& settings, Random /*random*/,
                               const Context& context) {
  return std::make_unique<Svm>(train_svms(training, {&settings, 1}, {}, context));
}

WeightedFit prepare_svm(const TrainingSet& training, const Settings& settings, const Context& context) {
  return [&training, settings, &context](std::span<const double> weights, Random /*random*/) {
    return std::make_unique<Svm>(train_svms(training, {&settings, 1}, weights, context));
  };
}

std::unique_ptr<Model> load_svm(const Tensors& tensors, const Settings& settings) {
  RowsByClass support{.values = saved_matrix(tensors, "support")};
  const auto rows = static_cast<int>(support.values.rows());
  support.starts = saved_integers(tensors, "starts", 0, rows);
  require_intact(support.starts.size() > 1 && std::ranges::is_sorted(support.starts) && support.starts.back() == rows);
  const SvmMachine machine{.strengths = saved_matrix(tensors, "strengths", rows, support.classes()),
                           .biases = saved_matrix(tensors, "biases", support.classes(), support.classes())};
  const SvmKernel kernel(settings, saved_matrix(tensors, "gamma", 1, 1).value());
  return std::make_unique<Svm>(SvmFamily{.kernel = kernel, .support = std::move(support), .machines = {machine}});
}

std::vector<Matrix> score_each_svm(const TrainingSet& training, const Features& rows,
                                   std::span<const Settings> settings, Random /*random*/, const Context& context) {
  require_scorable(rows, training.values().cols());
  return score_svms(train_svms(training, settings, {}, context), rows.values, context);
}

const Spec spec{
    .name = "svm",
    .title = "Support vector machine",
    .help = "Finds the widest margin between each pair of classes, and lets the pairs vote.",
    .method = "Rows were classified by one-against-one support vector machines ({kernel} kernel, C = {C}).",
    .citation =
        "Fan, Chen and Lin (2005). Working set selection using second order information for training support "
        "vector machines. Journal of Machine Learning Research 6, 1889–1918.",
    .parameters = {
        {.name = "kernel",
         .type = ValueType::choice,
         .initial = R"("rbf")",
         .choices = {"linear", "rbf", "sigmoid", "polynomial"},
         .help = "How the likeness of two rows is measured."},
        {.name = "C", .initial = "1", .min = 1e-9, .max = 1e9, .help = "The price of a row inside the margin."},
        {.name = "gamma",
         .type = ValueType::choice,
         .initial = R"("scale")",
         .choices = {"scale", "auto"},
         .advanced = true,
         .help = "The kernel's sharpness: auto is 1 / features, and scale also divides by their variance."},
        {.name = "gammaValue",
         .initial = "null",
         .min = 1e-12,
         .max = 1e9,
         .advanced = true,
         .help = "A gamma to use in place of that rule."},
        {.name = "tolerance",
         .initial = "0.001",
         .min = 1e-9,
         .max = 1,
         .advanced = true,
         .help = "How near to the optimum the solver must come."},
        {.name = "degree",
         .type = ValueType::integer,
         .initial = "3",
         .min = 1,
         .max = 10,
         .advanced = true,
         .help = "The polynomial kernel's degree."},
        {.name = "offset",
         .initial = "0",
         .advanced = true,
         .help = "The constant term inside the sigmoid and polynomial kernels."}}};

const bool registered = classifiers().add(
    spec, {.fit = fit_svm, .load = load_svm, .score_each = score_each_svm, .shared_work = SvmKernel::key, .cost = 10});
const bool boostable =
    weak_learners().add(spec, {.prepare = prepare_svm, .load = load_svm, .gives_probabilities = false});

}  // namespace
}  // namespace sulcus
