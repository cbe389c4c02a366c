#include "dsp/morlet.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sulcus {
namespace {

std::vector<Index> reaches_of(std::span<const MorletWavelet> wavelets, double rate) {
  constexpr double longest_reach = 1 << 20;
  std::vector<Index> reaches;
  for (const MorletWavelet& wavelet : wavelets) {
    const double reach = std::ceil(5 * wavelet.spread() * rate) - 1;
    if (reach > longest_reach) {
      throw Error(ErrorCode::limit, "A wavelet would be over two million samples long. Give it fewer cycles.");
    }
    reaches.push_back(static_cast<Index>(reach));
  }
  return reaches;
}

/// With a mean of zero, and a norm of √2.
std::vector<std::complex<double>> sample_wavelet(const MorletWavelet& wavelet, double rate, Index reach) {
  const double mean = std::exp(-wavelet.cycles * wavelet.cycles / 2);
  std::vector<std::complex<double>> taps;
  double energy = 0;
  for (Index tap = -reach; tap <= reach; ++tap) {
    const double time = tap / rate;
    const double envelope = std::exp(-std::pow(time / wavelet.spread(), 2) / 2);
    taps.push_back((std::polar(1.0, 2 * std::numbers::pi * wavelet.frequency * time) - mean) * envelope);
    energy += std::norm(taps.back());
  }
  for (std::complex<double>& tap : taps) {
    tap /= std::sqrt(energy / 2);
  }
  return taps;
}

}  // namespace

double MorletWavelet::spread() const { return cycles / (2 * std::numbers::pi * frequency); }

MorletTransform::MorletTransform(std::span<const MorletWavelet> wavelets, double rate, Index length)
    : length_(length),
      reaches_(reaches_of(wavelets, rate)),
      fft_(Fft::quick_size(std::ranges::max(reaches_) + std::max(length, std::ranges::max(reaches_) + 1))) {
  for (std::size_t index = 0; index < wavelets.size(); ++index) {
    responses_.push_back(fft_.response(sample_wavelet(wavelets[index], rate, reaches_[index])));
  }
}

Matrix MorletTransform::mean_power(std::span<const float> signal, std::span<const Index> firsts) const {
  Matrix power = Matrix::Zero(std::ssize(responses_), length_);
  Fft::Batch batch(fft_);
  for (Index next = 0; next < std::ssize(firsts); next += Fft::lanes) {
    batch.rows.setZero();
    for (Index lane = 0; lane < std::min(Fft::lanes, std::ssize(firsts) - next); ++lane) {
      const Eigen::Map<const Eigen::RowVectorXf> epoch(&signal[firsts[next + lane]], length_);
      batch.rows.row(lane).head(length_) = epoch.array() - static_cast<float>(epoch.cast<double>().mean());
    }
    batch.transform();
    for (Index index = 0; index < power.rows(); ++index) {
      batch.convolve(responses_[index]);
      batch.add_convolved_power(reaches_[index], row_span(power, index));
    }
  }
  return power / std::max<Index>(std::ssize(firsts), 1);
}

}  // namespace sulcus
