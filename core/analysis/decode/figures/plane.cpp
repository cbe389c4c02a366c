#include <algorithm>

#include "analysis/decode/figure.hpp"
#include "analysis/decode/learner.hpp"
#include "base/text.hpp"
#include "dsp/extractor.hpp"

namespace sulcus {
namespace {

constexpr Index grid_size = 64;

FeatureTable first_two_features(const FeatureTable& table) {
  FeatureTable plane = table;
  plane.features = {.values = table.features.values.leftCols(2), .columns = {.channels = {"x", "y"}, .parts = {""}}};
  return plane;
}

void add_points(Scatter& scatter, const FeatureTable& plane, const Indices& rows, const std::string& set) {
  for (const int row : rows) {
    const auto place = row_span(plane.features.values, row);
    scatter.points.push_back({.x = place[0], .y = place[1], .label = plane.labels[row], .set = set});
  }
}

Axis axis_around(const Scatter& scatter, double Scatter::Point::* along, const Features& features, Index column) {
  const auto [lowest, highest] = std::ranges::minmax(scatter.points, {}, along);
  const double margin = highest.*along > lowest.*along ? 0.03 * (highest.*along - lowest.*along) : 1;
  return {.label = column_name(features, column),
          .unit = features.columns.unit,
          .min = lowest.*along - margin,
          .max = highest.*along + margin};
}

Matrix grid_of(const Axis& x, const Axis& y) {
  const auto centre = [](const Axis& axis, Index cell) {
    return *axis.min + ((*axis.max - *axis.min) * (static_cast<double>(cell) + 0.5) / grid_size);
  };
  Matrix grid(grid_size * grid_size, 2);
  for (Index cell = 0; cell < grid.rows(); ++cell) {
    grid(cell, 0) = centre(x, cell % grid_size);
    grid(cell, 1) = centre(y, cell / grid_size);
  }
  return grid;
}

std::vector<Block> plane_figure(const Specimen& specimen, const Settings& /*settings*/) {
  const Features& features = specimen.table.features;
  if (features.values.cols() < 2 || features.columns.covariance_order > 0) {
    return {};
  }
  const FeatureTable plane = first_two_features(specimen.table);
  const Fit& fit = specimen.plan.fits.front();
  Scatter scatter{.classes = plane.classes};
  add_points(scatter, plane, fit.train, "training");
  add_points(scatter, plane, fit.tests.front().rows, "test");
  scatter.x = axis_around(scatter, &Scatter::Point::x, features, 0);
  scatter.y = axis_around(scatter, &Scatter::Point::y, features, 1);

  const Context& context = specimen.data.context();
  const Pipeline pipeline = Learner(specimen.variant).fit(plane, specimen.plan, fit, context);
  scatter.regions = predictions(
      pipeline.scores({.values = grid_of(scatter.x, scatter.y), .columns = plane.features.columns}, context));
  return {{.id = "plane",
           .title = concat(scatter.y.label, " against ", scatter.x.label),
           .caption = concat("Each mark is a trial, and the shading is what the model would say there",
                             features.values.cols() > 2 ? ", when fitted on these two features alone" : "",
                             ". Where the classes mingle, no boundary can part them."),
           .content = std::move(scatter)}};
}

const bool registered =
    result_figures().add({.name = "plane",
                          .title = "The plane of two features",
                          .help = "The first fold's trials by their first two features, over the model's regions."},
                         {.inspect = plane_figure});

}  // namespace
}  // namespace sulcus
