#include "dsp/ica/decomposition.hpp"

#include <algorithm>
#include <numeric>

#include "base/random.hpp"
#include "base/text.hpp"
#include "dsp/bad_stretches.hpp"
#include "dsp/filter_settings.hpp"
#include "dsp/fir.hpp"
#include "dsp/ica/block_mean.hpp"
#include "dsp/ica/solvers.hpp"
#include "dsp/mixing.hpp"
#include "dsp/selection.hpp"
#include "kernels/float_product.hpp"
#include "kernels/linear_algebra.hpp"

namespace sulcus {
namespace {

constexpr Index block_length = 256;
/// Neighbouring samples say much the same, so a long recording is thinned.
constexpr Index most_fitted_samples = 250'000;
constexpr Index samples_per_weight = 10;
/// Directions with less of the largest variance are rounding, as after an average reference or a repair.
constexpr double least_variance = 1e-7;

std::vector<Signals> centred_blocks(const Recording& recording, std::span<const Index> rows, const Context& context) {
  const Index stride = 1 + (recording.samples.cols() / most_fitted_samples);
  std::vector<Index> columns;
  for (const Stretch& part : clean_stretches(recording)) {
    for (Index column = 0; column < part.count; column += stride) {
      columns.push_back(part.first + column);
    }
  }
  std::vector<Signals> blocks;
  for (Index first = 0; first < std::ssize(columns); first += block_length) {
    blocks.emplace_back(std::ssize(rows), std::min(block_length, std::ssize(columns) - first));
  }
  context.parallel_for(std::ssize(rows), [&](Index index) {
    const std::span<const float> signal = row_span(recording.samples, rows[index]);
    const double sum = std::accumulate(columns.begin(), columns.end(), 0.0,
                                       [&](double total, Index column) { return total + signal[column]; });
    const auto mean = static_cast<float>(sum / std::ssize(columns));
    auto column = columns.begin();
    for (Signals& block : blocks) {
      std::ranges::generate(row_span(block, index), [&] { return signal[*column++] - mean; });
    }
  });
  return blocks;
}

Index count_samples(std::span<const Signals> blocks) {
  return blocks.empty() ? 0 : ((std::ssize(blocks) - 1) * block_length) + blocks.back().cols();
}

void require_enough(const Recording& recording, Index samples, Index order, const Settings& settings) {
  if (order < 2) {
    throw settings.error("components", concat("ICA needs two good EEG channels or more that differ, and ",
                                              recording.header.name, " has fewer here."));
  }
  if (const Index needed = samples_per_weight * order * order; samples < needed) {
    throw settings.error("components", concat(recording.header.name, " has too little data for ", order,
                                              " components: they need ", needed, " good samples, and it has ", samples,
                                              ". Ask for fewer components, or use a longer recording."));
  }
}

Matrix random_rotation(Index order, Random random) {
  Matrix values(order, order);
  std::generate_n(values.data(), values.size(), [&] { return random.normal(); });
  return nearest_orthogonal(values);
}

/// Scales each source to variance 1 with its pattern's peak upwards, and puts the strongest first.
void standardise(Decomposition& result, const Matrix& covariance) {
  const Index order = result.filters.rows();
  const Vector deviations = congruence(result.filters, covariance).diagonal().cwiseSqrt();
  const Matrix filters = deviations.cwiseInverse().asDiagonal() * result.filters;
  const Matrix patterns = solve_symmetric(congruence(filters, covariance), product(filters, covariance));
  const Vector shares = patterns.rowwise().squaredNorm() / covariance.trace();
  std::vector<Index> ranking(order);
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater(), [&](Index component) { return shares[component]; });
  result.patterns.resizeLike(patterns);
  result.variance_shares.resize(order);
  for (Index rank = 0; rank < order; ++rank) {
    const auto pattern = patterns.row(ranking[rank]);
    const double sign = pattern.maxCoeff() >= -pattern.minCoeff() ? 1 : -1;
    result.patterns.row(rank) = sign * pattern;
    result.filters.row(rank) = sign * filters.row(ranking[rank]);
    result.variance_shares[rank] = shares[ranking[rank]];
  }
}

}  // namespace

std::vector<Parameter> ica_parameters() {
  return {{.name = "method",
           .type = ValueType::choice,
           .initial = R"("fastica")",
           .choices = {"fastica", "picard"},
           .help = "FastICA is the quicker. Picard finds the components of extended Infomax."},
          {.name = "components",
           .type = ValueType::integer,
           .initial = "20",
           .min = 2,
           .max = 256,
           .help = "How many to look for, if the channels hold that many."},
          {.name = "highPass",
           .initial = "1",
           .unit = "Hz",
           .min = 0,
           .advanced = true,
           .help = "Components are found in a copy filtered above this. With 0, or in epochs, there is no filter."},
          {.name = "blinkThreshold",
           .initial = "0.5",
           .min = 0,
           .max = 1,
           .advanced = true,
           .help = "How well a spiky, frontal component must correlate with the eye channels to count as blinks."},
          {.name = "iterations",
           .type = ValueType::integer,
           .initial = "1000",
           .min = 1,
           .max = 10000,
           .advanced = true,
           .help = "The search gives up after this many."},
          {.name = "seed",
           .type = ValueType::integer,
           .initial = "42",
           .min = 0,
           .advanced = true,
           .help = "Fixes where the search starts."}};
}

Recording prepare_for_ica(const Recording& recording, const Settings& settings, const Context& context) {
  const double edge = settings.number("highPass");
  if (edge == 0 || recording.epochs) {
    return recording;
  }
  require_below_nyquist(edge, recording, settings, "highPass");
  return apply_fir(recording, design_band_pass(edge, std::nullopt, recording.rate), Padding::reflect, context);
}

Decomposition decompose(const Recording& prepared, const Settings& settings, const Context& context) {
  Decomposition result{.rows = good_eeg_rows(prepared.header.channels)};
  std::vector<Signals> blocks = centred_blocks(prepared, result.rows, context);
  Index order = std::min<Index>(settings.integer("components"), std::ssize(result.rows));
  require_enough(prepared, count_samples(blocks), order, settings);
  const Matrix covariance =
      mean_over_blocks(blocks, context, [](const Signals& block) { return gram(block.cast<double>().eval()); });
  const Eigensystem principal = symmetric_eigen(covariance);
  order = std::min(order, (principal.values.array() > least_variance * principal.values.maxCoeff()).count());
  require_enough(prepared, count_samples(blocks), order, settings);

  const Matrix whitener =
      principal.values.tail(order).cwiseSqrt().cwiseInverse().asDiagonal() * principal.vectors.bottomRows(order);
  const Signals narrow = whitener.cast<float>();
  context.parallel_for(std::ssize(blocks), [&](Index block) {
    Signals white(order, blocks[block].cols());
    float_product(narrow, blocks[block], white);
    blocks[block].swap(white);
  });
  const auto solve = settings.text("method") == "picard" ? picard : fast_ica;
  const Unmixing unmixing =
      solve(blocks, random_rotation(order, Random(settings.integer("seed"))), settings.integer("iterations"), context);
  result.iterations = unmixing.iterations;
  result.converged = unmixing.converged;
  result.filters = product(unmixing.matrix, whitener);
  standardise(result, covariance);
  return result;
}

Recording without_components(const Recording& recording, std::span<const Index> rows, const Matrix& filters,
                             const Matrix& patterns, const Context& context) {
  const Matrix kept = Matrix::Identity(std::ssize(rows), std::ssize(rows)) - product_atb(patterns, filters);
  return mix_channels(recording, kept, rows, rows, context);
}

}  // namespace sulcus
