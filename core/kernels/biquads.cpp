#include "kernels/biquads.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/pair.hpp"

namespace sulcus {

namespace {

constexpr Index group_size = BiquadFilter::group_size;
constexpr Index lane_count = Pair::size;
constexpr Index vectors = group_size / lane_count;
/// A block of frames stays in the first cache while every section passes over it.
constexpr Index block_frames = 128;

double gain_at_dc(const Biquad& section) { return (1 + section.b1 + section.b2) / (1 + section.a1 + section.a2); }

/// A silent stretch would otherwise decay into subnormal numbers, which are a hundred times slower.
Pair without_dust(const Pair& state) { return xsimd::select(xsimd::abs(state) < 1e-100, Pair(0.0), state); }

/// Transposed direct form II. Each frame holds one sample of every channel in the group.
void run_section(const Biquad& section, double* state, double* frames, Index count, Index step) {
  const Pair b1(section.b1);
  const Pair b2(section.b2);
  const Pair a1(section.a1);
  const Pair a2(section.a2);
  std::array<Pair, vectors> near{};
  std::array<Pair, vectors> far{};
  for (Index v = 0; v < vectors; ++v) {
    near[v] = Pair::load_unaligned(state + (v * lane_count));
    far[v] = Pair::load_unaligned(state + group_size + (v * lane_count));
  }
  for (Index done = 0; done < count; ++done) {
    double* frame = frames + (done * step);
    for (Index v = 0; v < vectors; ++v) {
      const Pair x = Pair::load_aligned(frame + (v * lane_count));
      const Pair y = x + near[v];
      y.store_aligned(frame + (v * lane_count));
      near[v] = ((b1 * x) + far[v]) - (a1 * y);
      far[v] = (b2 * x) - (a2 * y);
    }
  }
  for (Index v = 0; v < vectors; ++v) {
    without_dust(near[v]).store_unaligned(state + (v * lane_count));
    without_dust(far[v]).store_unaligned(state + group_size + (v * lane_count));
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

void to_frames(const std::array<const float*, group_size>& rows, Index count, double* frames) {
  for (Index row = 0; row < group_size; row += 2) {
    const float* upper = rows[row];
    const float* lower = rows[row + 1];
    for (Index frame = 0; frame < count; ++frame) {
      frames[(frame * group_size) + row] = upper[frame];
      frames[(frame * group_size) + row + 1] = lower[frame];
    }
  }
}

void from_frames(const double* frames, Index count, double gain, const std::array<float*, group_size>& rows) {
  for (Index row = 0; row < group_size; ++row) {
    float* samples = rows[row];
    for (Index frame = 0; frame < count; ++frame) {
      samples[frame] = static_cast<float>(gain * frames[(frame * group_size) + row]);
    }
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
      to_frames(group_rows(&input.coeffRef(top, first), input.outerStride(), channels_ - top), count, frames.data());
      double* start = &frames[forward ? 0 : (count - 1) * group_size];
      for (std::size_t index = 0; index < cascade_.sections.size(); ++index) {
        run_section(cascade_.sections[index], state_of(group, index), start, count, forward ? group_size : -group_size);
      }
      from_frames(frames.data(), count, cascade_.gain,
                  group_rows(&output(top, first), output.outerStride(), channels_ - top));
    }
  }
}

}  // namespace sulcus
