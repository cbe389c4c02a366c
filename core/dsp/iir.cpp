#include <algorithm>
#include <cmath>
#include <optional>

#include "base/text.hpp"
#include "dsp/butterworth.hpp"
#include "dsp/step.hpp"
#include "dsp/zero_phase.hpp"

namespace sulcus {

namespace {

std::optional<double> edge(const Settings& settings, std::string_view name, const Recording& recording) {
  if (!settings.has(name) || settings.number(name) == 0) {
    return std::nullopt;
  }
  if (settings.number(name) >= recording.rate / 2) {
    throw settings.error(name, concat(recording.header.name, " holds frequencies below ", recording.rate / 2,
                                      " Hz only, so it can't be filtered at ", settings.number(name), " Hz."));
  }
  return settings.number(name);
}

Cascade design(const Settings& settings, const Recording& recording) {
  const std::optional<double> low = edge(settings, "low", recording);
  const std::optional<double> high = edge(settings, "high", recording);
  const int order = settings.integer("order");
  const bool stop = settings.text("band") == "stop";
  if (low && high) {
    if (*low >= *high) {
      throw settings.error("high", "The filter's upper edge must lie above its lower edge.", ErrorCode::bad_recipe);
    }
    return (stop ? butterworth_band_stop : butterworth_band_pass)(order, *low, *high, recording.rate);
  }
  if (!low && !high) {
    throw settings.error("low", "A filter needs a lower edge, an upper edge or both.", ErrorCode::bad_recipe);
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
