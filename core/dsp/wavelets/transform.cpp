#include "dsp/wavelets/transform.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace sulcus {
namespace {

Index halved_length(Index length, const Wavelet& wavelet) { return (length + std::ssize(wavelet.low) - 1) / 2; }

/// Mirrors the signal at both ends, again and again where it is shorter than the margin.
LaneSignal padded(const LaneSignal& signal, Index margin) {
  const Index length = std::ssize(signal);
  LaneSignal result(length + (2 * margin));
  std::ranges::copy(signal, result.begin() + margin);
  for (Index step = 0; step < margin; ++step) {
    const Index phase = step % (2 * length);
    const Index inward = phase < length ? phase : (2 * length) - 1 - phase;
    result[margin - 1 - step] = signal[inward];
    result[margin + length + step] = signal[length - 1 - inward];
  }
  return result;
}

/// Filters a signal that is padded by one less than the taps, and keeps every second sample.
LaneSignal analyse(const LaneSignal& wide, const std::vector<double>& taps, Index length) {
  const Index count = std::ssize(taps);
  LaneSignal result(length);
  for (Index index = 0; index < length; ++index) {
    Lanes sum = Lanes::Zero();
    for (Index tap = 0; tap < count; ++tap) {
      sum += taps[tap] * wide[(2 * index) + count - tap];
    }
    result[index] = sum;
  }
  return result;
}

/// The transpose of `analyse`: what these coefficients add to the `length` samples that they came from.
LaneSignal synthesise(const LaneSignal& coefficients, const std::vector<double>& taps, Index length) {
  const Index pairs = std::ssize(taps) / 2;
  LaneSignal result(length + 1);
  for (Index index = 0; 2 * index < length; ++index) {
    Lanes even = Lanes::Zero();
    Lanes odd = Lanes::Zero();
    for (Index pair = 0; pair < pairs; ++pair) {
      even += taps[(2 * pair) + 1] * coefficients[index + pair];
      odd += taps[2 * pair] * coefficients[index + pair];
    }
    result[2 * index] = even;
    result[(2 * index) + 1] = odd;
  }
  result.pop_back();
  return result;
}

LaneSignal lanes_from(const Matrix& rows, Index first) {
  const Index count = std::min(lane_count, rows.rows() - first);
  LaneSignal signal(rows.cols(), Lanes::Zero());
  for (Index time = 0; time < rows.cols(); ++time) {
    signal[time].head(count) = rows.col(time).segment(first, count);
  }
  return signal;
}

void store(const LaneSignal& signal, Matrix& rows, Index first, Index total) {
  const Index count = std::min(lane_count, total - first);
  rows.resize(total, std::ssize(signal));
  for (Index time = 0; time < rows.cols(); ++time) {
    rows.col(time).segment(first, count) = signal[time].head(count);
  }
}

/// `band(pyramid, 0)` is to give the approximation, and `band(pyramid, n)` detail n.
template <class Band>
std::vector<Matrix> each_band(const Matrix& signals, const Wavelet& wavelet, int level, const Band& band) {
  if (signals.size() == 0) {
    throw Error(ErrorCode::mismatch, "The wavelet transform needs at least one sample.");
  }
  std::vector<Matrix> bands(level + 1);
  for (Index first = 0; first < signals.rows(); first += lane_count) {
    const WaveletPyramid pyramid(wavelet, lanes_from(signals, first), level);
    for (int index = 0; index <= level; ++index) {
      store(band(pyramid, index), bands[index], first, signals.rows());
    }
  }
  return bands;
}

}  // namespace

WaveletPyramid::WaveletPyramid(const Wavelet& wavelet, LaneSignal signal, int levels) : wavelet_(&wavelet) {
  approximations_.push_back(std::move(signal));
  for (int level = 0; level < levels; ++level) {
    const Index length = halved_length(std::ssize(approximations_.back()), wavelet);
    const LaneSignal wide = padded(approximations_.back(), std::ssize(wavelet.low) - 1);
    details_.push_back(analyse(wide, wavelet.high, length));
    approximations_.push_back(analyse(wide, wavelet.low, length));
  }
}

LaneSignal WaveletPyramid::approximation_band(int level) const {
  return rebuild(approximation(level), wavelet_->low, level);
}

LaneSignal WaveletPyramid::detail_band(int level) const { return rebuild(detail(level), wavelet_->high, level); }

LaneSignal WaveletPyramid::rebuild(const LaneSignal& coefficients, const std::vector<double>& taps, int level) const {
  LaneSignal band = synthesise(coefficients, taps, std::ssize(approximations_[level - 1]));
  for (int above = level - 2; above >= 0; --above) {
    band = synthesise(band, wavelet_->low, std::ssize(approximations_[above]));
  }
  return band;
}

std::vector<std::string> band_names(int level) {
  std::vector<std::string> names{concat("A", level)};
  for (int detail = 1; detail <= level; ++detail) {
    names.push_back(concat("D", detail));
  }
  return names;
}

std::vector<Matrix> wavelet_transform(const Matrix& signals, const Wavelet& wavelet, int level) {
  return each_band(signals, wavelet, level, [&](const WaveletPyramid& pyramid, int index) {
    return index == 0 ? pyramid.approximation(level) : pyramid.detail(index);
  });
}

std::vector<Matrix> wavelet_bands(const Matrix& signals, const Wavelet& wavelet, int level) {
  return each_band(signals, wavelet, level, [&](const WaveletPyramid& pyramid, int index) {
    return index == 0 ? pyramid.approximation_band(level) : pyramid.detail_band(index);
  });
}

Matrix inverse_wavelet_transform(const std::vector<Matrix>& coefficients, const Wavelet& wavelet, Index length) {
  const Index level = std::ssize(coefficients) - 1;
  const Index rows = coefficients.front().rows();
  std::vector<Index> lengths{length};
  while (std::ssize(lengths) <= level) {
    lengths.push_back(halved_length(lengths.back(), wavelet));
  }
  for (Index band = 0; band <= level; ++band) {
    if (coefficients[band].rows() != rows || coefficients[band].cols() != lengths[band == 0 ? level : band]) {
      throw Error(ErrorCode::mismatch, concat("These coefficients are not those of ", counted(length, "sample"), "."));
    }
  }
  Matrix signals(rows, length);
  for (Index first = 0; first < rows; first += lane_count) {
    LaneSignal signal = lanes_from(coefficients.front(), first);
    for (Index band = level; band > 0; --band) {
      signal = synthesise(signal, wavelet.low, lengths[band - 1]);
      const LaneSignal detail = synthesise(lanes_from(coefficients[band], first), wavelet.high, lengths[band - 1]);
      for (std::size_t time = 0; time < signal.size(); ++time) {
        signal[time] += detail[time];
      }
    }
    store(signal, signals, first, rows);
  }
  return signals;
}

}  // namespace sulcus
