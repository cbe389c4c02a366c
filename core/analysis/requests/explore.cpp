#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/figures/plotting.hpp"
#include "analysis/files/file_request.hpp"
#include "analysis/files/header_json.hpp"
#include "analysis/request.hpp"
#include "analysis/requests/signal.hpp"
#include "analysis/session.hpp"
#include "analysis/viewer.hpp"
#include "base/text.hpp"
#include "dsp/bad_stretches.hpp"
#include "dsp/ica/blinks.hpp"
#include "dsp/mixing.hpp"
#include "dsp/selection.hpp"
#include "dsp/step.hpp"
#include "dsp/time_course.hpp"
#include "dsp/welch.hpp"

// What the workbench asks of one recording after some steps.
namespace sulcus {
namespace {

Dataset select_recording(Session& session, const Settings& arguments) {
  const Json data{{"files", Json::array({arguments.text("path")})}, {"reading", arguments.child("reading").json()}};
  return session.select(Settings::check(data, data_parameters(), "data"));
}

Reply read_on(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  const Dataset data = select_recording(session, arguments);
  return {.json = dump_json(data.readers().read_on(*data.sources().front()))};
}

Reply describe(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  Dataset data = select_recording(session, arguments);
  const Viewer viewer(data, session.tiles(), arguments.children("steps"), arguments.flag("glance"));
  const Recording& recording = viewer.description();
  Json json = to_json(recording.header);
  json["rate"] = recording.rate;
  if (recording.epochs) {
    const auto epoch_json = [&](const Epoch& epoch) {
      return Json{
          {"start", epoch.start}, {"duration", recording.epochs->length / recording.rate}, {"label", epoch.label}};
    };
    std::ranges::transform(recording.epochs->items, std::back_inserter(json["epochs"]), epoch_json);
    for (const auto& [epoch, reason] : recording.epochs->dropped) {
      json["epochs"].emplace_back(epoch_json(epoch))["dropped"] = reason;
    }
  }
  return {.json = dump_json(json)};
}

Reply draw_traces(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  const Interval seconds = arguments.interval("seconds");
  if (seconds.from == seconds.to) {
    throw arguments.error("seconds", "The range to show is empty.");
  }
  Dataset data = select_recording(session, arguments);
  Viewer viewer(data, session.tiles(), arguments.children("steps"), arguments.flag("glance"));
  const auto [envelope, tiles_done, tiles] =
      viewer.view(seconds, arguments.integer("width"), arguments.integer("tilesDone"));
  const auto with_gaps = [](const Signals& values) {
    return to_tensor<float>(values.array().isFinite().select(values, NAN));
  };
  return {.json = dump_json({{"tilesDone", tiles_done}, {"tiles", tiles}}),
          .arrays = {
              {"lowest", with_gaps(envelope.lowest())},
              {"highest", with_gaps(envelope.highest())},
              {"activity", Tensor::of(envelope.median_swings(good_eeg_rows(viewer.description().header.channels)))}}};
}

Json channels_json(const Recording& recording, const Decomposition& found) {
  Json json{{"converged", found.converged}, {"iterations", found.iterations}};
  for (const Index row : found.rows) {
    json["channels"].push_back(recording.header.channels[row].name);
  }
  return json;
}

Reply decompose_array(Session& session, const Settings& arguments, Tensors& arrays) {
  const Settings settings = arguments.child("ica");
  const Recording prepared = prepare_for_ica(signal_from(session, arguments, arrays), settings, session.context());
  Decomposition found = decompose(prepared, settings, session.context());
  return {
      .json = dump_json(channels_json(prepared, found)),
      .arrays = {{"filters", to_tensor(std::move(found.filters))}, {"patterns", to_tensor(std::move(found.patterns))}}};
}

Reply list_components(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  constexpr double trace_seconds = 20;
  constexpr Index trace_points = 800;
  const Context& context = session.context();
  const Settings settings = arguments.child("ica");
  Dataset data = select_recording(session, arguments);
  const Recording prepared =
      prepare_for_ica(*data.load(*data.sources().front(), arguments.children("steps")), settings, context);
  const Decomposition found = decompose(prepared, settings, context);
  const Signals sources = mixed(prepared.samples, found.filters, found.rows, context);
  const auto blinks = find_blinks(prepared, found, sources, settings.number("blinkThreshold"));
  const std::vector<Stretch> parts = clean_stretches(prepared);
  const Welch welch(1, prepared.rate, parts);
  const Matrix spectra = welch.densities(sources, parts, context);
  const Index shown = std::clamp<Index>(to_samples(trace_seconds, prepared.rate), 1, sources.cols());
  const Matrix traces = coarsened(sources.leftCols(shown).cast<double>(), trace_points);

  Json json = channels_json(prepared, found);
  json["resolution"] = welch.resolution();
  json["traceSeconds"] = shown / prepared.rate;
  for (Index index = 0; index < sources.rows(); ++index) {
    json["components"].push_back({{"name", concat("IC ", index + 1)},
                                  {"varianceShare", found.variance_shares[index]},
                                  {"blinkScore", blinks[index].score},
                                  {"blink", blinks[index].likely},
                                  {"filter", to_values(found.filters.row(index))},
                                  {"pattern", to_values(found.patterns.row(index))},
                                  {"spectrum", to_values(spectra.row(index))},
                                  {"trace", to_values(traces.row(index))}});
  }
  return {.json = dump_json(json)};
}

std::vector<Parameter> after_steps(std::vector<Parameter> more = {}) {
  more.push_back({.name = "steps", .type = ValueType::components, .initial = "[]", .family = &steps()});
  return recording_parameters(std::move(more));
}

Parameter glance_argument() { return {.name = "glance", .type = ValueType::flag, .initial = "false"}; }

Parameter ica_argument() {
  return {.name = "ica", .type = ValueType::group, .initial = "{}", .fields = ica_parameters()};
}

const bool registered =
    requests().add({.name = "explore/read-on", .parameters = recording_parameters({})}, read_on) &&
    requests().add({.name = "explore/describe", .parameters = after_steps({glance_argument()})}, describe) &&
    requests().add(
        {.name = "explore/traces",
         .parameters = after_steps({{.name = "seconds", .type = ValueType::interval, .min = -1e9, .max = 1e9},
                                    {.name = "width", .type = ValueType::integer, .min = 1, .max = 16384},
                                    {.name = "tilesDone", .type = ValueType::integer, .initial = "0", .min = 0},
                                    glance_argument()})},
        draw_traces) &&
    requests().add({.name = "explore/components", .parameters = after_steps({ica_argument()})}, list_components) &&
    requests().add({.name = "arrays/ica", .parameters = signal_arguments({ica_argument()})}, decompose_array);

}  // namespace
}  // namespace sulcus
