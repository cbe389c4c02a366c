#include <algorithm>

#include "analysis/files/file_request.hpp"
#include "analysis/files/header_json.hpp"
#include "analysis/request.hpp"
#include "analysis/session.hpp"
#include "io/blocks.hpp"
#include "io/tables/table_start.hpp"

namespace sulcus {
namespace {

Json source_json(const Source& source) {
  Json json;
  json["path"] = source.files.front().path;
  json["format"] = source.format;
  json["identity"] = to_json(source.identity);
  json["companions"] = array_of(std::span(source.files).subspan(1), [](const File& file) { return file.path; });
  return json;
}

Json published_json(const PublishedFeatures& features) {
  Json json;
  json["path"] = features.file.path;
  json["identity"] = to_json(features.identity);
  json["level"] = features.level;
  json["duration"] = features.duration;
  return json;
}

Reply list_recordings(Session& session, const Settings& arguments, const Tensors&) {
  const auto catalog = session.catalog(arguments.child("reading"));
  Json json;
  json["sources"] = array_of(catalog->sources, source_json);
  json["published"] = array_of(catalog->published, published_json);
  json["problems"] = array_of(catalog->problems, [](const Problem& problem) { return to_json(problem); });
  return {.json = dump_json(json)};
}

Reply describe_recording(Session& session, const Settings& arguments, const Tensors&) {
  const auto catalog = session.catalog(arguments.child("reading"));
  const Source& source = source_at(*catalog, arguments.text("path"));
  const auto reader = session.readers().open(source);
  const auto summaries =
      arguments.flag("stats") ? summarise(*reader, session.context()) : std::vector<ChannelSummary>();
  Json json = source_json(source);
  json.update(to_json(reader->header()));
  Json& channels = json["channels"];
  for (std::size_t index = 0; index < channels.size(); ++index) {
    channels[index]["samples"] = reader->samples(index);
    if (!summaries.empty()) {
      channels[index]["mean"] = summaries[index].mean;
      channels[index]["sd"] = summaries[index].sd;
    }
  }
  return {.json = dump_json(json)};
}

Reply preview_table(Session& session, const Settings& arguments, const Tensors&) {
  constexpr std::size_t rows_shown = 5;
  const TableStart start(session.file(arguments.text("path")), session.host());
  const TableGrid grid = start.grid().value_or(TableGrid{});
  Json json;
  json["headings"] = array_of(grid.headings, [](const Heading& heading) { return heading.name; });
  json["rows"] = array_of(std::span(grid.rows).first(std::min(rows_shown, grid.rows.size())),
                          [](const Cells& row) { return array_of(row, cell_text); });
  return {.json = dump_json(json)};
}

const bool registered =
    requests().add({.name = "preview-table", .help = "A table's first rows.", .parameters = recording_parameters({})},
                   preview_table) &&
    requests().add({.name = "list-recordings", .help = "What the files hold.", .parameters = {reading_parameter()}},
                   list_recordings) &&
    requests().add({.name = "describe-recording",
                    .help = "A recording's channels, segments and events.",
                    .parameters = recording_parameters({{.name = "stats",
                                                         .type = ValueType::flag,
                                                         .initial = "false",
                                                         .help = "Adds each channel's mean and standard deviation."}})},
                   describe_recording);

}  // namespace
}  // namespace sulcus
