#include "kernels/biquads.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/pair.hpp"

namespace sulcus {

namespace {

constexpr Index group_size = BiquadFilter::group_size;
static_assert(group_size == Pair::size);
/// Each section waits for its own last result, so it takes this many to keep the processor busy.
constexpr std::size_t sections_at_once = 4;
/// A block of frames stays in the first cache while every section passes over it.
constexpr Index block_frames = 128;

double gain_at_dc(const Biquad& section) { return (1 + section.b1 + section.b2) / (1 + section.a1 + section.a2); }

/// A silent stretch would otherwise decay into subnormal numbers, which are a hundred times slower.
Pair without_dust(const Pair& state) { return xsimd::select(xsimd::abs(state) < 1e-100, Pair(0.0), state); }

/// Transposed direct form II. Each frame holds one sample of both channels.
template <std::size_t Count>
void run_sections(const Biquad* sections, double* state, double* frames, Index count, Index step) {
  struct Running {
    Pair b1, b2, a1, a2, near, far;
  };
  std::array<Running, Count> all;
  for (std::size_t index = 0; index < Count; ++index) {
    const auto [b1, b2, a1, a2] = sections[index];
    const double* const delays = state + (index * 2 * group_size);
    all[index] = {b1, b2, a1, a2, Pair::load_unaligned(delays), Pair::load_unaligned(delays + group_size)};
  }
  for (Index done = 0; done < count; ++done) {
    Pair x = Pair::load_aligned(frames + (done * step));
    for (auto& [b1, b2, a1, a2, near, far] : all) {
      const Pair y = x + near;
      near = ((b1 * x) + far) - (a1 * y);
      far = (b2 * x) - (a2 * y);
      x = y;
    }
    x.store_aligned(frames + (done * step));
  }
  for (const Running& section : all) {
    without_dust(section.near).store_unaligned(state);
    without_dust(section.far).store_unaligned(state + group_size);
    state += 2 * group_size;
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
  const auto [upper, lower] = rows;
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

void from_frames(const double* frames, Index count, double gain, const std::array<float*, group_size>& rows) {
  const auto [upper, lower] = rows;
  Index frame = 0;
  for (; frame + 1 < count; frame += 2) {
    const Pair earlier = gain * Pair::load_aligned(frames + (frame * group_size));
    const Pair later = gain * Pair::load_aligned(frames + ((frame + 1) * group_size));
    store_narrowed(xsimd::zip_lo(earlier, later), upper + frame);
    store_narrowed(xsimd::zip_hi(earlier, later), lower + frame);
  }
  for (Index row = 0; frame < count && row < group_size; ++row) {
    rows[row][frame] = static_cast<float>(gain * frames[(frame * group_size) + row]);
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
      for (std::size_t index = 0; index < cascade_.sections.size(); index += sections_at_once) {
        constexpr std::array kernels{run_sections<1>, run_sections<2>, run_sections<3>, run_sections<sections_at_once>};
        kernels[std::min(sections_at_once, cascade_.sections.size() - index) - 1](
            &cascade_.sections[index], state_of(group, index), start, count, forward ? group_size : -group_size);
      }
      from_frames(frames.data(), count, cascade_.gain,
                  group_rows(&output(top, first), output.outerStride(), channels_ - top));
    }
  }
}

}  // namespace sulcus
