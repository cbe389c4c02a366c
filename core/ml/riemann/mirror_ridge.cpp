#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "ml/linear_model.hpp"
#include "ml/model_support.hpp"
#include "ml/riemann/electrode_pairs.hpp"
#include "ml/riemann/geometry.hpp"
#include "ml/splits.hpp"

// Ridge regression on tangent vectors, in its dual form. What differs between the hemispheres is learned from all
// subjects together, since the hands mirror each other in everyone. Each subject adds a part of their own.
namespace sulcus {
namespace {

/// Each of a subject's own two parts, lateral and whole, may vary this much beside the shared one.
constexpr double own_share = 0.5;
/// The work grows with the cube of the rows, and other people's add little past this many.
constexpr Index most_borrowed_rows = 2000;
constexpr Index most_rows = 8000;

/// The rows to learn from, by subject. The first is the tested subject, and may have none.
std::vector<Indices> rows_by_subject(const TrainingSet& training) {
  std::vector<Indices> subjects = training.groups().empty()
                                      ? std::vector<Indices>{indices_below(training.labels().size())}
                                      : places_of_each(training.groups());
  std::size_t kept = 1;
  for (Index borrowed = 0; kept < subjects.size() && borrowed < most_borrowed_rows; ++kept) {
    borrowed += std::ssize(subjects[kept]);
  }
  subjects.resize(kept);
  return subjects;
}

Index width_of(const Features& features) { return packed_size(std::ssize(features.columns.channels)); }

/// The factor that gives the rows a mean squared length of 1.
double unit_scale(const MatrixView& rows) {
  const double squares = rows.squaredNorm();
  return squares > 0 ? std::sqrt(rows.rows() / squares) : 0;
}

/// The places in a row of each two values that swap when left and right do.
std::vector<std::pair<Index, Index>> mirrored_columns(const Features& features) {
  const ElectrodePairs pairs(features.columns.channels);
  std::vector<std::pair<Index, Index>> columns;
  for (Index first = 0; first < features.values.cols(); first += width_of(features)) {
    for (const auto& [a, b] : pairs.mirrored()) {
      columns.emplace_back(first + a, first + b);
    }
  }
  return columns;
}

/// For each column, the factor that gives every band and window an equal share of a mean squared length of 1.
Eigen::RowVectorXd column_scales(const Features& features) {
  const Index width = width_of(features);
  Eigen::RowVectorXd scales(features.values.cols());
  for (Index first = 0; first < scales.size(); first += width) {
    scales.segment(first, width).setConstant(unit_scale(features.values.middleCols(first, width)));
  }
  return scales * std::sqrt(static_cast<double>(width) / scales.size());
}

/// Tangent vectors in the two forms that are learned from: whole, and as left less right.
class Views {
 public:
  explicit Views(const Features& features)
      : values_(&features.values), mirrored_(mirrored_columns(features)), scales_(column_scales(features)) {}

  [[nodiscard]] Matrix whole(const Indices& rows) const {
    return (*values_)(rows, Eigen::placeholders::all) * scales_.asDiagonal();
  }

  [[nodiscard]] Matrix lateral(const Indices& rows) const {
    Matrix result(rows.size(), mirrored_.size());
    double* next = result.data();
    for (const int row : rows) {
      for (const auto& [a, b] : mirrored_) {
        *next++ = scales_[a] * ((*values_)(row, a) - (*values_)(row, b));
      }
    }
    return result;
  }

  /// The weights on the tangent vectors themselves that do what these do on the two forms together.
  [[nodiscard]] Matrix plain_weights(Matrix on_whole, const Matrix& on_lateral) const {
    for (Index column = 0; column < on_lateral.cols(); ++column) {
      on_whole.col(mirrored_[column].first) += on_lateral.col(column);
      on_whole.col(mirrored_[column].second) -= on_lateral.col(column);
    }
    return on_whole * scales_.asDiagonal();
  }

 private:
  const Matrix* values_;
  std::vector<std::pair<Index, Index>> mirrored_;
  Eigen::RowVectorXd scales_;
};

void require_tangent_vectors(const Features& features, const Settings& settings) {
  const Columns& columns = features.columns;
  if (columns.channels.empty() || !columns.parts.empty() || columns.covariance_order > 0 ||
      features.values.cols() % width_of(features) != 0) {
    throw settings.error("type",
                         concat("Mirror ridge works on tangent vectors. Choose the features ", in_quotes("covariance"),
                                " and the adaptation ", in_quotes("tangent-space"), "."));
  }
}

std::unique_ptr<Model> fit_mirror_ridge(const TrainingSet& training, const Settings& settings, Random /*random*/,
                                        const Context& /*context*/) {
  require_learnable(training);
  require_tangent_vectors(training.features(), settings);
  const std::vector<Indices> subjects = rows_by_subject(training);
  Indices rows;
  for (const Indices& subject : subjects) {
    rows.insert(rows.end(), subject.begin(), subject.end());
  }
  if (std::ssize(rows) > most_rows) {
    throw settings.error("type", concat("Mirror ridge learns from at most ", most_rows, " epochs."), ErrorCode::limit);
  }
  const Views views(training.features());
  const Matrix lateral = views.lateral(rows);
  const double lateral_weight = std::pow(unit_scale(lateral), 2);

  Matrix kernel = lateral_weight * gram(lateral);
  Index first = 0;
  for (const Indices& subject : subjects) {
    const Index count = std::ssize(subject);
    auto own = kernel.block(first, first, count, count);
    own += own_share * (own + gram(views.whole(subject)));
    first += count;
  }
  const double penalty = settings.number("penalty");
  Matrix duals = solve_plus_identity(kernel / penalty, class_targets(training)(rows, Eigen::placeholders::all));
  duals *= logits_per_target / penalty;

  const Index tested = std::ssize(subjects.front());
  Matrix on_whole = own_share * product_atb(duals.topRows(tested), views.whole(subjects.front()));
  duals.topRows(tested) *= 1 + own_share;
  const Matrix weights = views.plain_weights(std::move(on_whole), lateral_weight * product_atb(duals, lateral));
  return std::make_unique<LinearModel>(with_intercepts(weights, Vector::Zero(training.classes()), training));
}

const bool registered = classifiers().add(
    {.name = "mirror-ridge",
     .title = "Mirror ridge (left against right)",
     .help = "For tangent vectors. It learns what differs between the hemispheres from everyone (up to about 2,000 "
             "epochs of other people), and adds what is particular to the tested subject.",
     .method = "Tangent vectors were classified by ridge regression (penalty "
               "{penalty}), with weights that are opposite in the two hemispheres and shared by all subjects, plus "
               "weights for each subject.",
     .parameters = {{.name = "penalty",
                     .initial = "1",
                     .min = 1e-6,
                     .max = 1e6,
                     .advanced = true,
                     .help = "Larger values keep the weights smaller."}}},
    {.fit = fit_mirror_ridge, .load = load_linear_model, .cost = 60});

}  // namespace
}  // namespace sulcus
