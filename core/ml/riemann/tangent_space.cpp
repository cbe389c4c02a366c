#include "ml/riemann/tangent_space.hpp"

#include "ml/model_support.hpp"
#include "ml/splits.hpp"

namespace sulcus {
namespace {

constexpr std::string_view method_name = "The tangent space";

std::unique_ptr<FittedTransform> fit_tangent_space(const TrainingSet& training, const Settings& /*settings*/,
                                                   const Context& context) {
  require_learnable(training);
  return std::make_unique<TangentSpace>(Covariances(training.features(), method_name), context);
}

std::unique_ptr<FittedTransform> load_tangent_space(const Tensors& tensors, const Settings& /*settings*/) {
  return std::make_unique<TangentSpace>(tensors);
}

const bool registered = transforms().add(
    {.name = "tangent-space",
     .title = "Tangent space",
     .help = "Flattens covariances into vectors that any classifier can use.",
     .method = "Covariances were mapped to the tangent space at the training rows' Riemannian mean.",
     .citation = "Barachant, Bonnet, Congedo and Jutten (2012). Multiclass brain-computer interface classification by "
                 "Riemannian geometry. IEEE Transactions on Biomedical Engineering 59, 920–928."},
    {.fit = fit_tangent_space, .load = load_tangent_space});

}  // namespace

TangentSpace::TangentSpace(const Covariances& covariances, std::span<const int> rows, const Context& context)
    : whiteners_(covariances.slots() * covariances.order(), covariances.order()) {
  for (Index slot = 0; slot < slots(); ++slot) {
    whiteners_.middleRows(slot * order(), order()) = whitener_of_mean(covariances.gather(rows, slot), context);
  }
}

TangentSpace::TangentSpace(const Covariances& covariances, const Context& context)
    : TangentSpace(covariances, indices_below(covariances.rows()), context) {}

TangentSpace::TangentSpace(const Tensors& tensors) : whiteners_(saved_matrix(tensors, "whiteners")) {
  require_intact(whiteners_.rows() % order() == 0);
}

template <class Convert>
Matrix TangentSpace::convert_each(const Features& rows, Index width, const Context& context,
                                  const Convert& convert) const {
  const Covariances covariances(rows, method_name);
  covariances.require_shape(order(), slots());
  Matrix values = Matrix::Zero(covariances.rows(), slots() * width);
  context.parallel_for(covariances.rows() * slots(), [&](Index task) {
    const MatrixMap covariance = covariances.at(task / slots(), task % slots());
    if (!is_blank(covariance)) {
      const auto converted = convert(congruence(whitener(task % slots()), covariance));
      std::copy_n(converted.data(), width, values.data() + (task * width));
    }
  });
  return values;
}

Features TangentSpace::apply(const Features& rows, const Context& context) const {
  return {
      convert_each(rows, packed_size(order()), context, [](const Matrix& moved) { return pack(matrix_log(moved)); }),
      {.channels = rows.columns.channels}};
}

Features TangentSpace::recentred(const Features& rows, const Context& context) const {
  return {convert_each(rows, order() * order(), context, [](Matrix moved) { return moved; }),
          {.channels = rows.columns.channels, .covariance_order = order()}};
}

double TangentSpace::squared_distance(const Covariances& covariances, Index row) const {
  covariances.require_shape(order(), slots());
  double sum = 0;
  for (Index slot = 0; slot < slots(); ++slot) {
    const MatrixMap covariance = covariances.at(row, slot);
    sum += is_blank(covariance) ? 0 : sulcus::squared_distance(whitener(slot), covariance);
  }
  return sum;
}

Tensors TangentSpace::save() const { return {{"whiteners", to_tensor(whiteners_)}}; }

}  // namespace sulcus
