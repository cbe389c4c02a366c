#include <algorithm>
#include <cmath>

#include "dsp/butterworth.hpp"
#include "dsp/filter_settings.hpp"
#include "dsp/step.hpp"
#include "dsp/zero_phase.hpp"

namespace sulcus {

namespace {

Cascade design(const Settings& settings, const Recording& recording) {
  const auto [low, high] = filter_edges(settings, recording);
  const int order = settings.integer("order");
  const bool stop = settings.text("band") == "stop";
  if (low && high) {
    return (stop ? butterworth_band_stop : butterworth_band_pass)(order, *low, *high, recording.rate);
  }
  const bool high_pass = low.has_value() != stop;
  return (high_pass ? butterworth_high_pass : butterworth_low_pass)(order, low ? *low : *high, recording.rate);
}

Recording filter_iir(const Recording& recording, const Settings& settings, const Context& context) {
  const Cascade cascade = design(settings, recording);
  const bool causal = settings.text("phase") == "causal";
  const ZeroPhaseFilter zero_phase(cascade);
  const std::vector<Stretch> parts = stretches(recording);
  const Index channels = recording.samples.rows();
  const Index groups = (channels + BiquadFilter::group_size - 1) / BiquadFilter::group_size;

  Recording result = without_samples(recording);
  result.samples.resize(channels, recording.samples.cols());
  context.parallel_for(groups * std::ssize(parts), [&](Index task) {
    const Stretch& part = parts[task / groups];
    const Index top = (task % groups) * BiquadFilter::group_size;
    const Index rows = std::min(BiquadFilter::group_size, channels - top);
    const auto input = recording.samples.block(top, part.first, rows, part.count);
    auto output = result.samples.block(top, part.first, rows, part.count);
    if (causal) {
      BiquadFilter(cascade, rows).process(input, output);
    } else {
      zero_phase.apply(input, output);
    }
  });

  for (Index row = 0; row < channels; ++row) {
    Channel& channel = result.header.channels[row];
    if (channel.type == ChannelType::stim) {
      result.samples.row(row) = recording.samples.row(row);
    } else {
      channel.offset *= std::round(gain_at_dc(cascade));
    }
  }
  return result;
}

const bool registered = steps().add(
    {.name = "iir",
     .title = "Butterworth filter",
     .help = "Keeps or removes a band of frequencies. It is quicker than the FIR filter, and can be causal.",
     .method = "A Butterworth filter of order {order} ({phase}) was set to {band} frequencies[ from {low} Hz][ up to "
               "{high} Hz].",
     .parameters = {{.name = "low", .initial = "null", .unit = "Hz", .min = 0, .help = "The band's lower edge."},
                    {.name = "high", .initial = "null", .unit = "Hz", .min = 0, .help = "The band's upper edge."},
                    {.name = "band",
                     .type = ValueType::choice,
                     .initial = R"("pass")",
                     .choices = {"pass", "stop"},
                     .advanced = true,
                     .help = "Whether the band is kept or removed."},
                    {.name = "order",
                     .type = ValueType::integer,
                     .initial = "4",
                     .min = 1,
                     .max = 16,
                     .advanced = true,
                     .help = "A higher order cuts more sharply, and rings for longer."},
                    {.name = "phase",
                     .type = ValueType::choice,
                     .initial = R"("zero-phase")",
                     .choices = {"zero-phase", "causal"},
                     .advanced = true,
                     .help = "Zero-phase runs forward and back, and shifts nothing. Causal uses the past alone."}}},
    filter_iir);

}  // namespace

}  // namespace sulcus
