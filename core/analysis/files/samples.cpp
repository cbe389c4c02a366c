#include <algorithm>
#include <cmath>

#include "analysis/files/file_request.hpp"
#include "analysis/files/header_json.hpp"
#include "analysis/request.hpp"
#include "analysis/session.hpp"
#include "dsp/step.hpp"
#include "io/limits.hpp"
#include "io/writer.hpp"

namespace sulcus {
namespace {

Reply read_signals(Session& session, const Settings& arguments, const Tensors&) {
  const auto catalog = session.catalog(arguments.child("reading"));
  const auto reader = session.readers().open(source_at(*catalog, arguments.text("path")));
  const Header& header = reader->header();
  const std::vector<Index> rows = pick_channels(header, arguments.texts("channels"), "channels");
  const Index total = reader->samples(rows.at(0));
  const Index first = std::min<Index>(arguments.integer("first"), total);
  const Index count =
      arguments.has("count") ? std::min<Index>(arguments.integer("count"), total - first) : total - first;
  check_limit(header.name, 4.0 * count * rows.size(), limits::unpacked_bytes);
  Json json;
  json["sampleRate"] = header.channels[rows[0]].rate;
  json["channels"] = array_of(rows, [&](Index row) { return header.channels[row].name; });
  json["offsets"] = array_of(rows, [&](Index row) { return header.channels[row].offset; });
  return {.json = dump_json(json),
          .arrays = {{"samples", to_tensor(reader->read(rows, first, count, session.context()))}}};
}

/// Without steps, the file is copied by range, with all its channels at their own rates.
std::shared_ptr<const Reader> reader_to_export(Session& session, const Settings& arguments) {
  const auto catalog = session.catalog(arguments.child("reading"));
  const Source& source = source_at(*catalog, arguments.text("path"));
  const std::vector<Settings> steps = arguments.children("steps");
  std::shared_ptr<const Reader> reader = session.readers().open(source);
  if (steps.empty()) {
    return reader;
  }
  Json data;
  data["reading"] = arguments.child("reading").json();
  auto recording = session.select(Settings::check(data, data_parameters())).load(source, steps);
  if (!recording) {
    throw file_error(source.files.front().path, "can't be read to its end.");
  }
  return reader_of(std::move(recording), reader->patient_fields());
}

Reply start_export(Session& session, const Settings& arguments, const Tensors&) {
  const std::string format = arguments.text("format");
  const auto reader = reader_to_export(session, arguments);
  const std::shared_ptr<Writer> writer =
      format == "csv" ? csv_writer(reader)
                      : edf_writer(reader, {.bdf = format == "bdf", .keep_patient = arguments.flag("keepPatient")});
  return {.json = std::to_string(session.hold(writer))};
}

Reply export_part(Session& session, const Settings& arguments, const Tensors&) {
  return {.arrays = {{"bytes", Tensor::of(session.held<Writer>(arguments.integer("handle")).next(session.context()))}}};
}

const bool registered =
    requests().add(
        {.name = "read-signals",
         .help = "A recording's samples.",
         .parameters = recording_parameters({
             {.name = "channels",
              .type = ValueType::channels,
              .initial = "null",
              .help = "Without it, the EEG channels."},
             {.name = "first", .type = ValueType::integer, .initial = "0", .min = 0, .help = "The first sample."},
             {.name = "count", .type = ValueType::integer, .initial = "null", .min = 0, .help = "How many, at most."},
         })},
        read_signals) &&
    requests().add({.name = "start-export",
                    .help = "Gives the handle of a file that is to be written.",
                    .parameters = recording_parameters({
                        {.name = "format",
                         .type = ValueType::choice,
                         .choices = {"edf", "bdf", "csv"},
                         .help = "The file's format."},
                        {.name = "steps",
                         .type = ValueType::components,
                         .initial = "[]",
                         .family = &steps(),
                         .help = "What to do first."},
                        {.name = "keepPatient",
                         .type = ValueType::flag,
                         .initial = "false",
                         .help = "Copies the patient's fields and the date."},
                    })},
                   start_export) &&
    requests().add({.name = "export-part",
                    .help = "An export's next bytes, or none after the last.",
                    .parameters = {{.name = "handle", .type = ValueType::integer, .help = "The export's."}}},
                   export_part);

}  // namespace
}  // namespace sulcus
