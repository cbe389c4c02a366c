#include <cmath>

#include "ml/riemann/electrode_pairs.hpp"
#include "ml/riemann/tangent_space.hpp"

namespace sulcus {
namespace {

constexpr const char* recentring_citation =
    "Zanini, Congedo, Jutten, Said and Berthoumieu (2018). Transfer learning: a Riemannian geometry framework with "
    "applications to brain-computer interfaces. IEEE Transactions on Biomedical Engineering 65, 1107–1116.";

Features recentre(const Features& group, const Settings& /*settings*/, const Context& context) {
  return TangentSpace(Covariances(group, "Re-centring"), context).recentred(group, context);
}

Features own_tangent_space(const Features& group, const Settings& settings, const Context& context) {
  const TangentSpace space(Covariances(group, "The tangent space"), context);
  Features vectors = space.apply(group, context);
  if (settings.flag("smooth")) {
    const ElectrodePairs pairs(group.columns.channels);
    Eigen::Map<Matrix> each(vectors.values.data(), group.values.rows() * space.slots(), packed_size(space.order()));
    context.parallel_for(each.rows(), [&](Index row) { each.row(row) = pairs.focus(each.row(row)); });
  }
  return vectors;
}

Features rescale(const Features& group, const Settings& /*settings*/, const Context& /*context*/) {
  const double deviation = std::sqrt((group.values.array() - group.values.mean()).square().mean());
  Features result{group.values / (deviation > 0 ? deviation : 1), group.columns};
  result.columns.unit.clear();
  return result;
}

Features standardise(const Features& group, const Settings& /*settings*/, const Context& context) {
  const Settings scaler = Settings::parse(R"("standardise")", transforms());
  const TrainingSet unlabelled(group, std::vector<int>(group.values.rows()), 1);
  return transforms()[scaler].fit(unlabelled, scaler, context)->apply(group, context);
}

const bool recentre_registered =
    adaptations().add({.name = "recentre",
                       .title = "Re-centre covariances",
                       .help = "Moves each group's mean covariance to the identity, so that people and days compare.",
                       .method = "Each group's covariances were re-centred on their own Riemannian mean.",
                       .citation = recentring_citation,
                       .adapts = true},
                      recentre);

const bool tangent_registered = adaptations().add(
    {.name = "tangent-space",
     .title = "Each group's tangent space",
     .help = "Re-centres each group's covariances, and flattens them into vectors that any classifier can use.",
     .method = "Each group's covariances were mapped to the tangent space at their own Riemannian mean[, and smoothed "
               "over neighbouring electrodes{smooth}].",
     .citation = recentring_citation,
     .adapts = true,
     .parameters = {{.name = "smooth",
                     .type = ValueType::flag,
                     .initial = "false",
                     .help = "Shares values among neighbouring electrodes, and weakens distant pairs."}}},
    own_tangent_space);

const bool rescale_registered =
    adaptations().add({.name = "rescale",
                       .title = "Rescale",
                       .help = "Divides all of a group's features by one number, their standard deviation.",
                       .method = "Each group's features were divided by their overall standard deviation.",
                       .adapts = true},
                      rescale);

const bool standardise_registered =
    adaptations().add({.name = "standardise",
                       .title = "Standardise each group",
                       .help = "Gives each feature a mean of 0 and a standard deviation of 1 within each group.",
                       .method = "Each feature was standardised within each group.",
                       .adapts = true},
                      standardise);

}  // namespace
}  // namespace sulcus
