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

/// The factor that gives the rows a mean squared length of 1.
double unit_scale(const MatrixView& rows) {
  const double squares = rows.squaredNorm();
  return squares > 0 ? std::sqrt(rows.rows() / squares) : 0;
}

/// Tangent vectors in the two forms that are learned from, each of unit size.
class Views {
 public:
  Views(const TrainingSet& training, const Indices& rows, const Context& context)
      : pairs_(training.features().columns.channels),
        width_(packed_size(std::ssize(training.features().columns.channels))),
        slots_(training.values().cols() / width_),
        slot_scales_(slots_),
        whole_(std::ssize(rows), training.values().cols()),
        lateral_(std::ssize(rows), slots_ * std::ssize(pairs_.mirrored())) {
    context.parallel_for(slots_, [&](Index slot) {
      auto part = whole_.middleCols(slot * width_, width_);
      for (Index row = 0; row < part.rows(); ++row) {
        part.row(row) = pairs_.focus(training.values().row(rows[row]).segment(slot * width_, width_));
      }
      slot_scales_[slot] = unit_scale(part) / std::sqrt(slots_);
      part *= slot_scales_[slot];
    });
    for (Index row = 0; row < whole_.rows(); ++row) {
      for_mirrored([&](Index column, Index a, Index b) { lateral_(row, column) = whole_(row, a) - whole_(row, b); });
    }
    lateral_scale_ = unit_scale(lateral_);
    lateral_ *= lateral_scale_;
  }

  [[nodiscard]] const Matrix& whole() const { return whole_; }
  [[nodiscard]] const Matrix& lateral() const { return lateral_; }

  /// The weights on the tangent vectors themselves that do what these do on the two forms together.
  [[nodiscard]] Matrix plain_weights(Matrix on_whole, const Matrix& on_lateral) const {
    for_mirrored([&](Index column, Index a, Index b) {
      on_whole.col(a) += lateral_scale_ * on_lateral.col(column);
      on_whole.col(b) -= lateral_scale_ * on_lateral.col(column);
    });
    for (Index label = 0; label < on_whole.rows(); ++label) {
      for (Index slot = 0; slot < slots_; ++slot) {
        auto part = on_whole.row(label).segment(slot * width_, width_);
        part = slot_scales_[slot] * pairs_.weights_before_focus(part);
      }
    }
    return on_whole;
  }

 private:
  /// Calls `body` with each lateral column, and the two whole columns whose difference it is.
  template <class Body>
  void for_mirrored(const Body& body) const {
    for (Index slot = 0, column = 0; slot < slots_; ++slot) {
      for (const auto& [a, b] : pairs_.mirrored()) {
        body(column++, (slot * width_) + a, (slot * width_) + b);
      }
    }
  }

  ElectrodePairs pairs_;
  Index width_;
  Index slots_;
  Vector slot_scales_;
  double lateral_scale_ = 0;
  Matrix whole_;
  Matrix lateral_;
};

void require_tangent_vectors(const Features& features, const Settings& settings) {
  const Columns& columns = features.columns;
  if (columns.channels.empty() || !columns.parts.empty() || columns.covariance_order > 0 ||
      features.values.cols() % packed_size(std::ssize(columns.channels)) != 0) {
    throw settings.error("type",
                         concat("Mirror ridge works on tangent vectors. Choose the features ", in_quotes("covariance"),
                                " and the adaptation ", in_quotes("tangent-space"), "."));
  }
}

std::unique_ptr<Model> fit_mirror_ridge(const TrainingSet& training, const Settings& settings, Random /*random*/,
                                        const Context& context) {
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
  const Views views(training, rows, context);

  Matrix kernel = gram(views.lateral());
  Index first = 0;
  for (const Indices& subject : subjects) {
    const Index count = std::ssize(subject);
    auto own = kernel.block(first, first, count, count);
    own += own_share * (own + gram(views.whole().middleRows(first, count)));
    first += count;
  }
  const double penalty = settings.number("penalty");
  Matrix duals = solve_plus_identity(kernel / penalty, class_targets(training)(rows, Eigen::placeholders::all));
  duals *= logits_per_target / penalty;

  const Index tested = std::ssize(subjects.front());
  Matrix on_whole = own_share * product_atb(duals.topRows(tested), views.whole().topRows(tested));
  duals.topRows(tested) *= 1 + own_share;
  const Matrix weights = views.plain_weights(std::move(on_whole), product_atb(duals, views.lateral()));
  return std::make_unique<LinearModel>(with_intercepts(weights, Vector::Zero(training.classes()), training));
}

const bool registered = classifiers().add(
    {.name = "mirror-ridge",
     .title = "Mirror ridge (left against right)",
     .help = "For tangent vectors. It learns what differs between the hemispheres from everyone (up to about 2,000 "
             "epochs of other people), and adds what is particular to the tested subject.",
     .method = "Tangent vectors were smoothed over neighbouring electrodes and classified by ridge regression (penalty "
               "{penalty}), with weights that are opposite in the two hemispheres and shared by all subjects, plus "
               "weights for each subject.",
     .parameters = {{.name = "penalty",
                     .initial = "1",
                     .min = 1e-6,
                     .max = 1e6,
                     .advanced = true,
                     .help = "Larger values keep the weights smaller."}}},
    {.fit = fit_mirror_ridge, .load = load_linear_model, .cost = 100});

}  // namespace
}  // namespace sulcus
