#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/request.hpp"
#include "analysis/requests/signal.hpp"
#include "analysis/session.hpp"
#include "dsp/bad_stretches.hpp"
#include "dsp/filter_settings.hpp"
#include "dsp/morlet.hpp"
#include "dsp/selection.hpp"
#include "dsp/step.hpp"
#include "dsp/step_reach.hpp"
#include "dsp/welch.hpp"

namespace sulcus {
namespace {

Reply welch(Session& session, const Settings& arguments, Tensors& arrays) {
  const Recording signal = signal_from(session, arguments, arrays);
  const std::vector<Stretch> parts = clean_stretches(signal);
  const Welch method(arguments.number("window"), signal.rate, parts);
  return {.json = dump_json(method.resolution()),
          .arrays = {{"densities", to_tensor(method.densities(signal.samples, parts, session.context()))}}};
}

Reply morlet(Session& session, const Settings& arguments, Tensors& arrays) {
  const Recording signal = signal_from(session, arguments, arrays);
  const Index length = epochs_of(signal, "epochLength").length;
  const std::vector<double> frequencies = arguments.numbers("frequencies");
  const std::vector<double> cycles = arguments.numbers("cycles");
  if (frequencies.empty() || cycles.size() != frequencies.size()) {
    throw arguments.error("cycles", "Give one frequency or more, and a number of cycles for each.");
  }
  require_below_nyquist(std::ranges::max(frequencies), signal, arguments, "frequencies");
  if (static_cast<double>(signal.samples.rows()) * frequencies.size() * length > most_samples) {
    throw arguments.error("frequencies", "The result would take more than 2 GB.", ErrorCode::limit);
  }
  std::vector<MorletWavelet> wavelets;
  std::ranges::transform(frequencies, cycles, std::back_inserter(wavelets),
                         [](double frequency, double count) { return MorletWavelet{frequency, count}; });
  std::vector<Index> firsts;
  std::ranges::transform(stretches(signal), std::back_inserter(firsts), &Stretch::first);
  const MorletTransform transform(wavelets, signal.rate, length);
  const Index count = std::ssize(wavelets);
  Signals power(signal.samples.rows() * count, length);
  session.context().parallel_for(signal.samples.rows(), [&](Index row) {
    power.middleRows(row * count, count) = transform.mean_power(row_span(signal.samples, row), firsts).cast<float>();
  });
  return {.arrays = {{"power", Tensor::of(std::move(power), {signal.samples.rows(), count, length})}}};
}

/// Measured, by sending an impulse through the step itself.
Reply filter_response(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  constexpr Index most_points = 2048;
  constexpr Index longest = 1 << 20;
  const Settings step = arguments.child("step");
  const double rate = arguments.number("rate");
  if (step.type() != "filter" && step.type() != "notch" && step.type() != "iir") {
    throw arguments.error("step", "Only a filter has a frequency response.", ErrorCode::bad_recipe);
  }
  const Index reach = std::min(to_samples(*reach_of({&step, 1}, rate), rate), longest / 4);
  const Index size = Fft::quick_size(std::max(4 * reach, most_points));
  Recording impulse{
      .header = {.name = "The recording", .channels = {{.rate = rate}}, .segments = {{.duration = size / rate}}},
      .rate = rate,
      .samples = Signals::Zero(1, size)};
  impulse.samples(0, size / 2) = 1;
  const Signals echo = apply_step(step, impulse, session.context()).samples;
  const auto spectrum = spectrum_of(std::vector<std::complex<double>>(echo.data(), echo.data() + size), size);

  std::vector<double> frequencies;
  std::vector<double> decibels;
  // The steps widen with the frequency, so that a slow high-pass keeps its detail.
  for (Index index = 0; index <= size / 2; index += 1 + (index / most_points)) {
    frequencies.push_back(index * rate / size);
    decibels.push_back(10 * std::log10(std::max(std::norm(spectrum[index]), 1e-12)));
  }
  return {.json = dump_json({{"frequencies", frequencies}, {"decibels", decibels}})};
}

const bool registered =
    requests().add(
        {.name = "arrays/welch", .parameters = signal_arguments({{.name = "window", .initial = "2", .min = 0}})},
        welch) &&
    requests().add({.name = "arrays/morlet",
                    .parameters = signal_arguments({{.name = "frequencies", .type = ValueType::numbers, .min = 1e-3},
                                                    {.name = "cycles", .type = ValueType::numbers, .min = 0.1}})},
                   morlet) &&
    requests().add({.name = "explore/response",
                    .parameters = {{.name = "step", .type = ValueType::component, .family = &steps()},
                                   {.name = "rate", .min = 1e-6}}},
                   filter_response);

}  // namespace
}  // namespace sulcus
