#include "ml/classifiers/lda.hpp"
#include "ml/model_support.hpp"
#include "ml/riemann/mdm.hpp"

namespace sulcus {
namespace {

/// A row for each direction in which the linear discriminant tells a class from the first.
Matrix discriminant_directions(const TrainingSet& vectors, const Context& context) {
  const Matrix weights = linear_discriminant(vectors, std::nullopt, context).leftCols(vectors.values().cols());
  const std::vector<int> present = present_classes(vectors);
  Matrix directions(std::ssize(present), weights.cols());
  for (Index row = 0; row < directions.rows(); ++row) {
    directions.row(row) = weights.row(present[row]) - weights.row(present.front());
  }
  return directions.bottomRows(std::max<Index>(directions.rows() - 1, 1));
}

/// The covariances of tangent vectors, once all that lies outside `directions` is gone. They stay re-centred, which
/// changes no distance.
Features filtered(const Matrix& vectors, const Matrix& directions, Index order, const Context& context) {
  const Matrix kept = product_atb(solve_symmetric(gram(directions), product_abt(directions, vectors)), directions);
  const Index width = packed_size(order);
  const Index slots = vectors.cols() / width;
  Features result{Matrix(vectors.rows(), slots * order * order), {.covariance_order = order}};
  context.parallel_for(vectors.rows() * slots, [&](Index task) {
    Matrix::Map(result.values.data() + (task * order * order), order, order) =
        matrix_exp(unpack(Eigen::RowVectorXd::Map(kept.data() + (task * width), width), order));
  });
  return result;
}

class FgMdm : public Model {
 public:
  FgMdm(TangentSpace space, Matrix directions, Mdm nearest)
      : space_(std::move(space)), directions_(std::move(directions)), nearest_(std::move(nearest)) {}

  [[nodiscard]] Matrix scores(const Features& rows, const Context& context) const override {
    return nearest_.scores(filtered(space_.apply(rows, context).values, directions_, space_.order(), context), context);
  }

  [[nodiscard]] Tensors save() const override {
    Tensors tensors = nearest_.save();
    tensors.merge(space_.save());
    tensors["directions"] = to_tensor(directions_);
    return tensors;
  }

 private:
  TangentSpace space_;
  Matrix directions_;
  Mdm nearest_;
};

std::unique_ptr<Model> fit_fgmdm(const TrainingSet& training, const Settings& /*settings*/, Random /*random*/,
                                 const Context& context) {
  require_learnable(training);
  TangentSpace space(Covariances(training.features(), "FgMDM"), context);
  const TrainingSet vectors = training.with(space.apply(training.features(), context));
  Matrix directions = discriminant_directions(vectors, context);
  Mdm nearest(training.with(filtered(vectors.values(), directions, space.order(), context)), context);
  return std::make_unique<FgMdm>(std::move(space), std::move(directions), std::move(nearest));
}

std::unique_ptr<Model> load_fgmdm(const Tensors& tensors, const Settings& /*settings*/) {
  TangentSpace space(tensors);
  Matrix directions = saved_matrix(tensors, "directions", any_size, space.slots() * packed_size(space.order()));
  return std::make_unique<FgMdm>(std::move(space), std::move(directions), Mdm(tensors));
}

const bool registered = classifiers().add(
    {.name = "fgmdm",
     .title = "FgMDM",
     .help = "Keeps only the ways in which the classes' covariances differ, then names the nearest mean.",
     .method = "Covariances were filtered along their Fisher geodesic discriminants, and classified by their distance "
               "to each class's mean (FgMDM).",
     .citation = "Barachant, Bonnet, Congedo and Jutten (2010). Riemannian geometry applied to BCI classification. "
                 "Latent Variable Analysis and Signal Separation, 629–636."},
    {.fit = fit_fgmdm, .load = load_fgmdm, .cost = 100});

}  // namespace
}  // namespace sulcus
