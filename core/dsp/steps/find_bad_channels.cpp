#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "dsp/bad_stretches.hpp"
#include "dsp/selection.hpp"
#include "dsp/step.hpp"
#include "kernels/linear_algebra.hpp"

namespace sulcus {
namespace {

constexpr Index most_windows = 120;
/// With fewer, a channel may well have no neighbour to resemble.
constexpr Index fewest_to_correlate = 16;
constexpr double flat_share = 0.02;

double median(Vector values) {
  double* middle = values.data() + (values.size() / 2);
  std::nth_element(values.data(), middle, values.data() + values.size());
  return *middle;
}

/// Seconds spread evenly over the recording. Medians over them ignore drift and passing artefacts.
std::vector<Stretch> sample_windows(const Recording& recording) {
  std::vector<Stretch> all;
  for (const Stretch& part : clean_stretches(recording)) {
    const Index length = std::min(std::max<Index>(to_samples(1, recording.rate), 2), part.count);
    for (Index first = 0; length > 1 && first + length <= part.count; first += length) {
      all.push_back({part.first + first, length});
    }
  }
  std::vector<Stretch> windows;
  for (Index index = 0; index < std::ssize(all); index += 1 + (std::ssize(all) / most_windows)) {
    windows.push_back(all[index]);
  }
  return windows;
}

/// A row for each channel, and a column for each window.
struct WindowStatistics {
  Matrix deviations;
  Matrix best_correlations;
};

WindowStatistics measure_windows(const Recording& recording, std::span<const Index> rows,
                                 std::span<const Stretch> windows, const Context& context) {
  WindowStatistics result{Matrix(std::ssize(rows), std::ssize(windows)), Matrix(std::ssize(rows), std::ssize(windows))};
  context.parallel_for(std::ssize(windows), [&](Index window) {
    Matrix shapes(std::ssize(rows), windows[window].count);
    for (Index index = 0; index < shapes.rows(); ++index) {
      auto shape = shapes.row(index);
      shape = recording.samples.row(rows[index]).segment(windows[window].first, shapes.cols()).cast<double>();
      shape.array() -= shape.mean();
      result.deviations(index, window) = shape.norm() / std::sqrt(shapes.cols());
      shape.normalize();
    }
    Matrix correlations = gram(shapes).cwiseAbs();
    correlations.diagonal().setZero();
    result.best_correlations.col(window) = correlations.rowwise().maxCoeff();
  });
  return result;
}

Vector row_medians(const Matrix& values) {
  return Vector::NullaryExpr(values.rows(), [&](Index row) { return median(values.row(row)); });
}

Recording find_bad_channels(const Recording& recording, const Settings& settings, const Context& context) {
  const std::vector<Index> rows = good_eeg_rows(recording.header.channels);
  const std::vector<Stretch> windows = sample_windows(recording);
  if (rows.size() < 3 || windows.empty()) {
    throw file_error(recording.header.name,
                     "has too little to compare: finding bad channels takes three good EEG channels or more.",
                     ErrorCode::mismatch, settings.key());
  }
  const WindowStatistics statistics = measure_windows(recording, rows, windows, context);
  const Vector deviations = row_medians(statistics.deviations);
  const Vector correlations = row_medians(statistics.best_correlations);
  const double usual = median(deviations);
  const auto fault_of = [&](Index index) -> std::string {
    if (deviations[index] <= flat_share * usual) {
      return "is flat";
    }
    if (usual > 0 && deviations[index] > settings.number("amplitude") * usual) {
      return concat("is ", fixed(deviations[index] / usual, 1), " times as large as the usual channel");
    }
    if (std::ssize(rows) >= fewest_to_correlate && correlations[index] < settings.number("correlation")) {
      return concat("resembles no other channel (r = ", fixed(correlations[index], 2), " at best)");
    }
    return {};
  };
  Recording result = recording;
  for (Index index = 0; index < std::ssize(rows); ++index) {
    if (const std::string fault = fault_of(index); !fault.empty()) {
      Channel& channel = result.header.channels[rows[index]];
      channel.bad = true;
      result.header.warnings.push_back(concat("Marked ", channel.name, " bad: it ", fault, "."));
    }
  }
  return result;
}

const bool registered = steps().add(
    {.name = "find-bad-channels",
     .title = "Find bad channels",
     .help = "Marks the EEG channels that are flat, far too large, or unlike all the others.",
     .method =
         "Channels were marked bad if in the median second they were flat, over {amplitude} times as large as the "
         "median channel, or correlated with no other by {correlation}.",
     .citation =
         "Bigdely-Shamlo, Mullen, Kothe, Su and Robbins (2015). The PREP pipeline: standardized preprocessing for "
         "large-scale EEG analysis. Frontiers in Neuroinformatics 9, 16.",
     .adapts = true,
     .parameters =
         {{.name = "amplitude", .initial = "5", .min = 1, .help = "How many times the usual size a channel may have."},
          {.name = "correlation",
           .initial = "0.4",
           .min = 0,
           .max = 1,
           .help = "How well a channel must correlate with some other, where there are 16 or more."}}},
    find_bad_channels);

}  // namespace
}  // namespace sulcus
