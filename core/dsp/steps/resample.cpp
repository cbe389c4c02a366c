#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "dsp/fir.hpp"
#include "dsp/selection.hpp"
#include "dsp/step.hpp"
#include "kernels/polyphase.hpp"

namespace sulcus {
namespace {

constexpr double largest_change = 1000;

struct Ratio {
  Index up = 1;
  Index down = 1;
};

/// The last convergent of its continued fraction that keeps the filter small.
Ratio as_ratio(double value) {
  constexpr double largest_term = 1 << 16;
  Ratio before{0, 1};
  Ratio best{1, 0};
  for (double rest = value;; rest = 1 / (rest - std::floor(rest))) {
    const double up = (std::floor(rest) * best.up) + before.up;
    const double down = (std::floor(rest) * best.down) + before.down;
    if (std::max(up, down) > largest_term) {
      return best;
    }
    before = std::exchange(best, {static_cast<Index>(up), static_cast<Index>(down)});
    if (std::abs((up / down) - value) <= 1e-12 * value) {
      return best;
    }
  }
}

double bessel_i0(double x) {
  double sum = 1;
  double term = 1;
  for (int order = 1; term > 1e-12; ++order) {
    term *= x * x / (4 * order * order);
    sum += term;
  }
  return sum;
}

Taps kaiser(Index half_length, double beta) {
  Taps window((2 * half_length) + 1);
  for (Index tap = 0; tap < std::ssize(window); ++tap) {
    const double place = static_cast<double>(tap - half_length) / half_length;
    window[tap] = bessel_i0(beta * std::sqrt(1 - (place * place)));
  }
  return window;
}

/// SciPy's resample_poly, but each phase sums to 1, so that an offset doesn't turn into a tone.
class Resampler {
 public:
  explicit Resampler(Ratio ratio) : ratio_(ratio) {
    const Index finer = std::max(ratio.up, ratio.down);
    const Index half_length = 10 * finer;
    const Taps taps = windowed_sinc(0.5 / finer, kaiser(half_length, 5));
    reach_ = half_length / ratio.up;
    phases_.setZero(ratio.up, ((2 * reach_) + 1 + polyphase_step) / polyphase_step * polyphase_step);
    for (Index phase = 0; phase < ratio.up; ++phase) {
      for (Index column = 0; column < phases_.cols(); ++column) {
        const Index tap = half_length + phase + ((reach_ - column) * ratio.up);
        phases_(phase, column) = tap >= 0 && tap < std::ssize(taps) ? taps[tap] : 0;
      }
      phases_.row(phase) /= phases_.row(phase).sum();
    }
  }

  [[nodiscard]] double output_count(Index count) const {
    return std::max<double>(std::nearbyint(static_cast<double>(count) * ratio_.up / ratio_.down), count > 0 ? 1 : 0);
  }

  void filter(std::span<const float> input, std::span<float> output) const {
    const Index count = std::ssize(input);
    const auto mirrored = [&](Index index) {
      const Index period = std::max<Index>(2 * (count - 1), 1);
      const Index turn = std::abs(index) % period;
      return input[std::min(turn, period - turn)];
    };
    Eigen::ArrayXf padded(count + phases_.cols());
    std::ranges::copy(input, padded.data() + reach_);
    for (Index index = -reach_; index < 0; ++index) {
      padded[reach_ + index] = mirrored(index);
    }
    for (Index index = count; reach_ + index < padded.size(); ++index) {
      padded[reach_ + index] = mirrored(index);
    }
    run_polyphase(phases_, ratio_.down, padded.data(), output);
  }

  /// Triggers are codes, so each output is the highest code in its time.
  void hold_codes(std::span<const float> input, std::span<float> output) const {
    const auto source = [&](std::uint64_t index) { return static_cast<std::size_t>(index * ratio_.down / ratio_.up); };
    for (std::size_t index = 0; index < output.size(); ++index) {
      const std::size_t end = std::clamp(source(index + 1), source(index) + 1, input.size());
      output[index] = std::ranges::max(input.subspan(source(index), end - source(index)));
    }
  }

 private:
  Ratio ratio_;
  Index reach_ = 0;
  Signals phases_;
};

Recording empty_at_rate(const Recording& recording, const Resampler& resampler, const Settings& settings) {
  if (resampler.output_count(recording.samples.cols()) * recording.samples.rows() > most_samples) {
    throw settings.error("rate", concat(recording.header.name, " would take more than 2 GB at this rate."),
                         ErrorCode::limit);
  }
  Recording result = without_samples(recording);
  result.rate = settings.number("rate");
  for (Channel& channel : result.header.channels) {
    channel.rate = result.rate;
  }
  if (result.epochs) {
    result.epochs->length = static_cast<Index>(resampler.output_count(result.epochs->length));
  } else {
    const std::vector<Stretch> parts = stretches(recording);
    for (std::size_t index = 0; index < parts.size(); ++index) {
      result.header.segments[index].duration = resampler.output_count(parts[index].count) / result.rate;
    }
  }
  return result;
}

Recording resample(const Recording& recording, const Settings& settings, const Context& context) {
  const double change = settings.number("rate") / recording.rate;
  if (change == 1 || recording.samples.size() == 0) {
    return recording;
  }
  if (std::max(change, 1 / change) > largest_change) {
    throw settings.error("rate",
                         concat(recording.header.name, " is sampled at ", recording.rate,
                                " Hz, and one step changes a rate ", largest_change, "-fold at most."),
                         ErrorCode::limit);
  }
  const Resampler resampler(as_ratio(change));
  Recording result = empty_at_rate(recording, resampler, settings);
  const std::vector<Stretch> from = stretches(recording);
  const std::vector<Stretch> to = stretches(result);
  result.samples.resize(recording.samples.rows(), to.back().first + to.back().count);
  context.parallel_for(result.samples.rows(), [&](Index row) {
    const bool codes = result.header.channels[row].type == ChannelType::stim;
    for (std::size_t part = 0; part < from.size(); ++part) {
      const auto input = row_span(recording.samples, row).subspan(from[part].first, from[part].count);
      const auto output = row_span(result.samples, row).subspan(to[part].first, to[part].count);
      if (!input.empty()) {
        codes ? resampler.hold_codes(input, output) : resampler.filter(input, output);
      }
    }
  });
  return result;
}

const bool registered = steps().add(
    {.name = "resample",
     .title = "Resample",
     .help = "Changes the sampling rate. What the new rate can't hold is filtered out first.",
     .method = "The signals were resampled to {rate} Hz with a polyphase filter (Kaiser window).",
     .parameters =
         {{.name = "rate", .initial = "128", .unit = "Hz", .min = 1, .max = 100000, .help = "The new sampling rate."}}},
    resample);

}  // namespace
}  // namespace sulcus
