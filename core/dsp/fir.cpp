#include "dsp/fir.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "kernels/fft.hpp"

namespace sulcus {
namespace {

using Row = Eigen::Map<Eigen::ArrayXf>;
using ConstRow = Eigen::Map<const Eigen::ArrayXf>;

/// The taps are real, so a transform's real and imaginary parts each carry a block.
constexpr Index blocks_per_batch = 2 * Fft::lanes;

/// The outputs that one transform gives, within their stretch.
struct Block {
  Stretch stretch;
  Index first = 0;
  Index count = 0;
};

std::vector<Block> cut_into_blocks(std::span<const Stretch> parts, Index length) {
  std::vector<Block> blocks;
  for (const Stretch& part : parts) {
    for (Index first = 0; first < part.count; first += length) {
      blocks.push_back({part, first, std::min(length, part.count - first)});
    }
  }
  return blocks;
}

Index cheapest_size(std::span<const Stretch> parts, Index taps) {
  Index best = 0;
  double least_cost = std::numeric_limits<double>::infinity();
  const Index shortest = std::max<Index>(taps + (taps / 16), 64);
  for (Index size = Fft::quick_size(shortest); size <= 8 * shortest; size = Fft::quick_size(size + 1)) {
    double blocks = 0;
    for (const Stretch& part : parts) {
      blocks += std::ceil(part.count / (size - taps + 1.0));
    }
    const double cost = std::ceil(blocks / blocks_per_batch) * size * std::log2(size);
    if (cost < least_cost) {
      least_cost = cost;
      best = size;
    }
  }
  return best;
}

/// As in MNE, the padding is never longer than the signal itself.
float padded_value(const ConstRow& signal, Index index, Padding padding) {
  const Index end = index < 0 ? 0 : signal.size() - 1;
  if (std::abs(index - end) >= signal.size()) {
    return 0;
  }
  return padding == Padding::edge ? signal[end] : (2 * signal[end]) - signal[(2 * end) - index];
}

/// Fills `into` from sample `first` on, less `level`. `first` may lie before the signal.
void copy_padded(const ConstRow& signal, Index first, float level, Padding padding, Row into) {
  const Index before = std::max<Index>(-first, 0);
  const Index inside = std::min(into.size(), signal.size() - first) - before;
  for (Index index = 0; index < before; ++index) {
    into[index] = padded_value(signal, first + index, padding) - level;
  }
  into.segment(before, inside) = signal.segment(first + before, inside) - level;
  for (Index index = before + inside; index < into.size(); ++index) {
    into[index] = padded_value(signal, first + index, padding) - level;
  }
}

/// Overlap-save. A batch holds blocks of one channel only, so that no channel's rounding depends on another.
class Convolution {
 public:
  Convolution(const Taps& taps, Padding padding, std::span<const Stretch> parts)
      : overlap_(std::ssize(taps) - 1),
        padding_(padding),
        gain_at_dc_(std::round(std::accumulate(taps.begin(), taps.end(), 0.0))),
        fft_(cheapest_size(parts, std::ssize(taps))),
        response_(fft_.response(std::vector<std::complex<double>>(taps.begin(), taps.end()))),
        blocks_(cut_into_blocks(parts, fft_.size() - overlap_)) {}

  [[nodiscard]] double gain_at_dc() const { return gain_at_dc_; }

  void apply(const float* input, float* output) const {
    Fft::Batch batch(fft_);
    for (Index first = 0; first < std::ssize(blocks_); first += blocks_per_batch) {
      const auto blocks = std::span(blocks_).subspan(first, std::min(blocks_per_batch, std::ssize(blocks_) - first));
      for (Index row = 0; row < std::ssize(blocks); ++row) {
        const Block& block = blocks[row];
        const Index needed = block.count + overlap_;
        copy_padded({input + block.stretch.first, block.stretch.count}, block.first - (overlap_ / 2),
                    level(input, block), padding_, {batch.rows.row(row).data(), needed});
        batch.rows.row(row).tail(fft_.size() - needed).setZero();
      }
      batch.transform();
      batch.convolve(response_);
      batch.fetch_convolved();
      for (Index row = 0; row < std::ssize(blocks); ++row) {
        const Block& block = blocks[row];
        Row(output + block.stretch.first + block.first, block.count) =
            ConstRow(&batch.rows(row, overlap_), block.count) + static_cast<float>(gain_at_dc_ * level(input, block));
      }
    }
  }

 private:
  /// Taken out before the transform, whose rounding grows with the signal's size.
  static float level(const float* input, const Block& block) { return input[block.stretch.first + block.first]; }

  Index overlap_;
  Padding padding_;
  double gain_at_dc_;
  Fft fft_;
  Fft::Response response_;
  std::vector<Block> blocks_;
};

}  // namespace

Recording apply_fir(const Recording& recording, const Taps& taps, Padding padding, const Context& context) {
  const std::vector<Stretch> parts = stretches(recording);
  const Convolution convolution(taps, padding, parts);
  Recording result = without_samples(recording);
  result.samples.resize(recording.samples.rows(), recording.samples.cols());
  context.parallel_for(recording.samples.rows(), [&](Index row) {
    Channel& channel = result.header.channels[row];
    if (channel.type == ChannelType::stim) {
      result.samples.row(row) = recording.samples.row(row);
    } else {
      convolution.apply(recording.samples.row(row).data(), result.samples.row(row).data());
      channel.offset *= convolution.gain_at_dc();
    }
  });
  if (std::ranges::any_of(parts, [&](const Stretch& part) { return part.count < std::ssize(taps); })) {
    result.header.warnings.push_back(concat("The filter (", fixed(std::ssize(taps) / recording.rate, 2),
                                            " s) is longer than ", recording.epochs ? "an epoch" : "a segment",
                                            " that it was run on, which distorts the signal."));
  }
  return result;
}

}  // namespace sulcus
