#include "ml/riemann/mdm.hpp"

#include "base/text.hpp"
#include "ml/linear_model.hpp"
#include "ml/model_support.hpp"
#include "ml/splits.hpp"
#include "ml/tensor_groups.hpp"

namespace sulcus {
namespace {

std::unique_ptr<Model> fit_mdm(const TrainingSet& training, const Settings& /*settings*/, Random /*random*/,
                               const Context& context) {
  return std::make_unique<Mdm>(training, context);
}

std::unique_ptr<Model> load_mdm(const Tensors& tensors, const Settings& /*settings*/) {
  return std::make_unique<Mdm>(tensors);
}

const bool registered = classifiers().add(
    {.name = "mdm",
     .title = "Minimum distance to the mean",
     .help = "Names the class whose mean covariance is nearest. It needs covariances, and has nothing to tune.",
     .method = "Covariances were classified by their Riemannian distance to each class's mean (MDM)."},
    {.fit = fit_mdm, .load = load_mdm, .cost = 50});

}  // namespace

Mdm::Mdm(const TrainingSet& training, const Context& context)
    : classes_(training.classes()), present_(present_classes(training)) {
  require_learnable(training);
  const Covariances covariances(training.rows(), "MDM");
  const std::vector<Indices> members = places_of_each(training.labels());
  for (const int label : present_) {
    means_.emplace_back(covariances, members[label], context);
  }
}

Mdm::Mdm(const Tensors& tensors)
    : classes_(saved_integer(tensors, "classes", 1, most_classes)),
      present_(saved_integers(tensors, "present", 0, classes_ - 1)) {
  for (const int label : present_) {
    means_.emplace_back(tensors_under(tensors, concat("mean", label, ".")));
  }
}

Matrix Mdm::scores(const Features& rows, const Context& context) const {
  const Covariances covariances(rows, "MDM");
  Matrix logits = Matrix::Constant(covariances.rows(), classes_, impossible);
  context.parallel_for(covariances.rows(), [&](Index row) {
    for (std::size_t index = 0; index < present_.size(); ++index) {
      logits(row, present_[index]) = -means_[index].squared_distance(covariances, row);
    }
  });
  log_softmax_rows(logits);
  return logits;
}

Tensors Mdm::save() const {
  Tensors tensors{{"classes", integer_tensor(classes_)}, {"present", Tensor::of(present_)}};
  for (std::size_t index = 0; index < present_.size(); ++index) {
    add_tensors(tensors, concat("mean", present_[index], "."), means_[index].save());
  }
  return tensors;
}

}  // namespace sulcus
