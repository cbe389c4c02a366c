#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "dsp/butterworth.hpp"
#include "dsp/covariance.hpp"
#include "dsp/extractor.hpp"
#include "dsp/filter_settings.hpp"
#include "dsp/selection.hpp"
#include "dsp/zero_phase.hpp"

namespace sulcus {
namespace {

constexpr int bank_order = 4;
constexpr double most_values = 1 << 27;

/// Without any band, one that leaves the signal as it is.
std::vector<std::optional<ZeroPhaseFilter>> filter_bank(const Recording& recording, const Settings& settings) {
  std::vector<std::optional<ZeroPhaseFilter>> bank;
  for (const Interval& band : settings.intervals("bands")) {
    if (band.from <= 0 || band.to <= band.from) {
      throw settings.error("bands", "Each band must start above 0 Hz, and end higher.", ErrorCode::bad_recipe);
    }
    require_below_nyquist(band.to, recording, settings, "bands");
    bank.emplace_back(butterworth_band_pass(bank_order, band.from, band.to, recording.rate));
  }
  bank.resize(std::max<std::size_t>(bank.size(), 1));
  return bank;
}

std::vector<Stretch> time_windows(const Recording& recording, const Settings& settings) {
  std::vector<Stretch> windows;
  for (const Interval& window : settings.intervals("windows")) {
    windows.push_back(samples_in_window(recording, window, settings, "windows"));
  }
  if (windows.empty()) {
    windows.push_back({0, epochs_of(recording, settings.key()).length});
  }
  return windows;
}

CovarianceEstimator estimator_named(const std::string& name) {
  if (name == "sample") {
    return CovarianceEstimator::sample;
  }
  return name == "oas" ? CovarianceEstimator::oas : CovarianceEstimator::ledoit_wolf;
}

/// Padding past the end of a recording holds nothing, or a filter's last ringing.
bool is_silent(const Eigen::Ref<const Signals>& epoch, Stretch window) {
  return epoch.middleCols(window.first, window.count).squaredNorm() / window.count <
         1e-6F * epoch.squaredNorm() / epoch.cols();
}

Features covariances(const Recording& recording, const Settings& settings, const Context& context) {
  const Epochs& epochs = epochs_of(recording, settings.key());
  const auto bank = filter_bank(recording, settings);
  const std::vector<Stretch> windows = time_windows(recording, settings);
  const CovarianceEstimator estimator = estimator_named(settings.text("estimator"));
  const double shrinkage = settings.number("shrinkage");
  const Index order = recording.samples.rows();
  const Index bands = std::ssize(bank);
  if (1.0 * order * order * bands * windows.size() * epochs.items.size() > most_values) {
    throw settings.error({}, concat("The covariances of ", recording.header.name, " would take more than 1 GB."),
                         ErrorCode::limit);
  }

  Matrix values = Matrix::Zero(std::ssize(epochs.items), bands * std::ssize(windows) * order * order);
  context.parallel_for(values.rows() * bands, [&](Index task) {
    const auto epoch = recording.samples.middleCols((task / bands) * epochs.length, epochs.length);
    Signals filtered = epoch;
    if (const auto& filter = bank[task % bands]) {
      filter->apply(filtered, filtered);
    }
    double* next = values.data() + (task * std::ssize(windows) * order * order);
    for (const Stretch& window : windows) {
      if (windows.size() == 1 || !is_silent(epoch, window)) {
        Matrix::Map(next, order, order) =
            estimate_covariance(filtered.middleCols(window.first, window.count), estimator, shrinkage);
      }
      next += order * order;
    }
  });
  return {std::move(values), {.channels = channel_names(recording.header), .covariance_order = order, .unit = "µV²"}};
}

const bool registered = extractors().add(
    {.name = "covariance",
     .title = "Covariances",
     .help = "How each pair of channels varies together. CSP, the tangent space and MDM start from these.",
     .method = "Each epoch was reduced to the covariance matrix of its channels ({estimator} estimator, shrinkage of "
               "at least {shrinkage})[, in the bands {bands} Hz][, over {windows} s].",
     .parameters = {{.name = "estimator",
                     .type = ValueType::choice,
                     .initial = R"("oas")",
                     .choices = {"sample", "oas", "ledoit-wolf"},
                     .help = "OAS and Ledoit-Wolf steady the matrix of a short epoch by shrinking it."},
                    {.name = "shrinkage",
                     .initial = "0",
                     .min = 0,
                     .max = 1,
                     .advanced = true,
                     .help = "The least weight that any estimator gives to the scaled identity."},
                    {.name = "bands",
                     .type = ValueType::intervals,
                     .initial = "null",
                     .unit = "Hz",
                     .help = "A filter bank: one matrix for each band, from a zero-phase Butterworth filter."},
                    {.name = "windows",
                     .type = ValueType::intervals,
                     .initial = "null",
                     .unit = "s",
                     .help = "One matrix for each of these parts of the epoch."}}},
    {.extract = covariances, .any_rate = true});

}  // namespace
}  // namespace sulcus
