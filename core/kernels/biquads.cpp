#include "kernels/biquads.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/pair.hpp"

namespace sulcus {

namespace {

constexpr Index group_size = BiquadFilter::group_size;
static_assert(group_size == 2 * Pair::size);
/// A block of frames stays in the first cache while every section passes over it.
constexpr Index block_frames = 128;

double gain_at_dc(const Biquad& section) { return (1 + section.b1 + section.b2) / (1 + section.a1 + section.a2); }

/// A silent stretch would otherwise decay into subnormal numbers, which are a hundred times slower.
Pair without_dust(const Pair& state) { return xsimd::select(xsimd::abs(state) < 1e-100, Pair(0.0), state); }

/// Transposed direct form II, with the output put into the delays' sums so that each waits less for its last value.
/// Each frame holds one sample of every channel. A second section's coefficients would not fit in V8's registers.
void run_section(const Biquad& section, double* state, double* frames, Index count, Index step) {
  const Pair a1(section.a1);
  const Pair a2(section.a2);
  const Pair c1(section.b1 - section.a1);
  const Pair c2(section.b2 - section.a2);
  std::array near{Pair::load_unaligned(state), Pair::load_unaligned(state + Pair::size)};
  std::array far{Pair::load_unaligned(state + group_size), Pair::load_unaligned(state + group_size + Pair::size)};
  for (; count > 0; --count, frames += step) {
    for (std::size_t pair = 0; pair < near.size(); ++pair) {
      const Pair x = Pair::load_aligned(frames + (pair * Pair::size));
      const Pair last = near[pair];
      (x + last).store_aligned(frames + (pair * Pair::size));
      near[pair] = ((c1 * x) + far[pair]) - (a1 * last);
      far[pair] = (c2 * x) - (a2 * last);
    }
  }
  for (std::size_t pair = 0; pair < near.size(); ++pair) {
    without_dust(near[pair]).store_unaligned(state + (pair * Pair::size));
    without_dust(far[pair]).store_unaligned(state + group_size + (pair * Pair::size));
  }
}

/// A group that is short of channels repeats its last, which gives the same results again.
template <class Sample>
std::array<Sample*, group_size> group_rows(Sample* first, Index stride, Index rows) {
  std::array<Sample*, group_size> result{};
  for (Index row = 0; row < group_size; ++row) {
    result[row] = first + (std::min(row, rows - 1) * stride);
  }
  return result;
}

void to_frames(const float* upper, const float* lower, Index count, double* frames) {
  Index frame = 0;
  for (; frame + 1 < count; frame += 2) {
    const Pair above = widened(upper + frame);
    const Pair below = widened(lower + frame);
    xsimd::zip_lo(above, below).store_aligned(frames + (frame * group_size));
    xsimd::zip_hi(above, below).store_aligned(frames + ((frame + 1) * group_size));
  }
  if (frame < count) {
    Pair(upper[frame], lower[frame]).store_aligned(frames + (frame * group_size));
  }
}

void from_frames(const double* frames, Index count, double gain, float* upper, float* lower) {
  Index frame = 0;
  for (; frame + 1 < count; frame += 2) {
    const Pair earlier = gain * Pair::load_aligned(frames + (frame * group_size));
    const Pair later = gain * Pair::load_aligned(frames + ((frame + 1) * group_size));
    store_narrowed(xsimd::zip_lo(earlier, later), upper + frame);
    store_narrowed(xsimd::zip_hi(earlier, later), lower + frame);
  }
  if (frame < count) {
    upper[frame] = static_cast<float>(gain * frames[frame * group_size]);
    lower[frame] = static_cast<float>(gain * frames[(frame * group_size) + 1]);
  }
}

Index group_count(Index channels) { return (channels + group_size - 1) / group_size; }

}  // namespace

double gain_at_dc(const Cascade& cascade) {
  double gain = cascade.gain;
  for (const Biquad& section : cascade.sections) {
    gain *= gain_at_dc(section);
  }
  return gain;
}

BiquadFilter::BiquadFilter(Cascade cascade, Index channels)
    : cascade_(std::move(cascade)),
      channels_(channels),
      state_(cascade_.sections.size() * group_count(channels) * 2 * group_size) {}

double* BiquadFilter::state_of(Index group, std::size_t section) {
  return &state_[((group * cascade_.sections.size()) + section) * 2 * group_size];
}

void BiquadFilter::settle(const Eigen::Ref<const Signals>& levels) {
  for (Index lane = 0; lane < group_count(channels_) * group_size; ++lane) {
    double x = levels(std::min(lane, channels_ - 1), 0);
    for (std::size_t index = 0; index < cascade_.sections.size(); ++index) {
      const Biquad& section = cascade_.sections[index];
      const double y = x * gain_at_dc(section);
      double* state = state_of(lane / group_size, index) + (lane % group_size);
      state[0] = y - x;
      state[group_size] = (section.b2 * x) - (section.a2 * y);
      x = y;
    }
  }
}

void BiquadFilter::process(const Eigen::Ref<const Signals>& input, Eigen::Ref<Signals> output, Direction direction) {
  const bool forward = direction == Direction::forward;
  alignas(64) std::array<double, block_frames * group_size> frames;
  for (Index group = 0; group < group_count(channels_); ++group) {
    const Index top = group * group_size;
    for (Index done = 0; done < input.cols(); done += block_frames) {
      const Index count = std::min(block_frames, input.cols() - done);
      const Index first = forward ? done : input.cols() - done - count;
      const auto from = group_rows(&input.coeffRef(top, first), input.outerStride(), channels_ - top);
      const auto to = group_rows(&output(top, first), output.outerStride(), channels_ - top);
      for (Index row = 0; row < group_size; row += Pair::size) {
        to_frames(from[row], from[row + 1], count, &frames[row]);
      }
      double* start = &frames[forward ? 0 : (count - 1) * group_size];
      for (std::size_t index = 0; index < cascade_.sections.size(); ++index) {
        run_section(cascade_.sections[index], state_of(group, index), start, count, forward ? group_size : -group_size);
      }
      for (Index row = 0; row < group_size; row += Pair::size) {
        from_frames(&frames[row], count, cascade_.gain, to[row], to[row + 1]);
      }
    }
  }
}

}  // namespace sulcus
