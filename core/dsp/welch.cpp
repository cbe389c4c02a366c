#include "dsp/welch.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "dsp/selection.hpp"

namespace sulcus {
namespace {

Index window_length(double seconds, double rate, std::span<const Stretch> parts) {
  const Index longest = parts.empty() ? 0 : std::ranges::max(parts, {}, &Stretch::count).count;
  if (longest < 2) {
    throw Error(ErrorCode::mismatch, "There are too few good samples for a spectrum.");
  }
  return std::clamp<Index>(to_samples(seconds, rate), 2, longest);
}

}  // namespace

Parameter bands_parameter() {
  return {.name = "bands",
          .type = ValueType::groups,
          .initial = R"([{"name": "delta", "range": [1, 4]}, {"name": "theta", "range": [4, 8]},
                         {"name": "alpha", "range": [8, 13]}, {"name": "beta", "range": [13, 30]},
                         {"name": "gamma", "range": [30, 45]}])",
          .fields = {{.name = "name", .type = ValueType::text, .help = "What the band is called."},
                     {.name = "range",
                      .type = ValueType::interval,
                      .unit = "Hz",
                      .min = 0,
                      .help = "Its frequencies, without the upper edge."}},
          .advanced = true,
          .help = "The bands of frequencies."};
}

std::vector<Band> read_bands(const Settings& settings) {
  std::vector<Band> bands;
  for (const Settings& band : settings.children("bands")) {
    bands.push_back({band.text("name"), band.interval("range")});
  }
  if (bands.empty()) {
    throw settings.error("bands", "Name one band or more.", ErrorCode::bad_recipe);
  }
  return bands;
}

Welch::Welch(double seconds, double rate, std::span<const Stretch> parts)
    : rate_(rate), fft_(window_length(seconds, rate, parts)), window_(fft_.size()) {
  for (Index index = 0; index < window_.size(); ++index) {
    window_[index] = static_cast<float>(0.5 - (0.5 * std::cos(2 * std::numbers::pi * index / window_.size())));
  }
}

void Welch::add_density(const float* signal, std::span<const Index> firsts, std::span<double> density) const {
  const Index length = fft_.size();
  Fft::Batch batch(fft_);
  std::vector<double> power(length);
  for (Index next = 0; next < std::ssize(firsts); next += batch.rows.rows()) {
    const Index count = std::min(batch.rows.rows(), std::ssize(firsts) - next);
    for (Index row = 0; row < count; ++row) {
      const Eigen::Map<const Eigen::ArrayXf> samples(signal + firsts[next + row], length);
      Eigen::Map<Eigen::ArrayXf> windowed(batch.rows.row(row).data(), length);
      // The first sample comes off first, so that a large level doesn't blur the mean.
      windowed = samples - samples[0];
      windowed = (windowed - windowed.mean()) * window_;
    }
    batch.rows.bottomRows(batch.rows.rows() - count).setZero();
    batch.transform();
    batch.add_spectral_power(power);
  }
  // Two real windows share a transform. Between a frequency and its mirror image, their cross terms cancel.
  const double scale = 1 / (rate_ * window_.cast<double>().square().sum() * std::ssize(firsts));
  for (Index index = 0; index < length; ++index) {
    density[std::min(index, length - index)] += power[index] * scale;
  }
}

Matrix Welch::densities(const Signals& samples, std::span<const Stretch> parts, const Context& context) const {
  const Index length = fft_.size();
  std::vector<Index> firsts;
  for (const Stretch& part : parts) {
    for (Index first = 0; first + length <= part.count; first += length - (length / 2)) {
      firsts.push_back(part.first + first);
    }
  }
  Matrix result = Matrix::Zero(samples.rows(), frequency_count());
  context.parallel_for(samples.rows(),
                       [&](Index row) { add_density(samples.row(row).data(), firsts, row_span(result, row)); });
  return result;
}

Matrix Welch::band_powers(const Matrix& densities, std::span<const Band> bands) const {
  const auto first_from = [&](double frequency) {
    return static_cast<Index>(std::clamp<double>(std::ceil((frequency / resolution()) - 1e-9), 0, frequency_count()));
  };
  Matrix powers(densities.rows(), std::ssize(bands));
  for (Index band = 0; band < powers.cols(); ++band) {
    const Index first = first_from(bands[band].range.from);
    powers.col(band) =
        densities.middleCols(first, first_from(bands[band].range.to) - first).rowwise().sum() * resolution();
  }
  return powers;
}

}  // namespace sulcus
