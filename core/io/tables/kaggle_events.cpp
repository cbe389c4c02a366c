#include "io/tables/kaggle_events.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/recording.hpp"
#include "io/limits.hpp"
#include "io/paths.hpp"
#include "io/tables/devices.hpp"

namespace sulcus {
namespace {

constexpr std::string_view data_ending = "_data";

std::string series_of(const TableGrid& grid) {
  const std::string_view id = grid.rows.front().front();
  return lower(id.substr(0, id.rfind('_')));
}

TableLayout indicator_layout(const TableGrid& grid) {
  TableLayout layout{.separator = grid.separator,
                     .decimal_mark = grid.decimal_mark,
                     .columns = {{.role = Role::counter, .name = "id"}}};
  for (const Heading& heading : std::span(grid.headings).subspan(1)) {
    layout.columns.push_back(
        {.role = Role::channel, .name = heading.name, .channel = layout.add_channel({.name = heading.name})});
  }
  return layout;
}

void add_runs(const TableRows& rows, const TableLayout& layout, Header& header) {
  const double rate = header.channels.front().rate;
  const std::size_t width = layout.channels.size();
  const std::vector<Stretch> pieces = stretches(header.segments, rate);
  for (std::size_t segment = 0; segment < pieces.size(); ++segment) {
    for (std::size_t column = 0; column < width; ++column) {
      const auto is_set = [&](Index row) {
        return row < pieces[segment].count && rows.values[((pieces[segment].first + row) * width) + column] != 0;
      };
      for (Index row = 0; row < pieces[segment].count; ++row) {
        const Index start = row;
        while (is_set(row)) {
          ++row;
        }
        if (row > start) {
          check_limit(header.name, header.events.size() + 1, limits::events);
          header.events.push_back({.onset = header.segments[segment].start + (start / rate),
                                   .duration = (row - start) / rate,
                                   .label = layout.channels[column].name});
        }
      }
    }
  }
}

}  // namespace

std::vector<File> find_kaggle_events(const UnknownFile& candidate) {
  const std::string_view stem = without_extension(candidate.file.path);
  if (!lower(stem).ends_with(data_ending)) {
    return {};
  }
  const File* const events = candidate.others.find(
      concat(stem.substr(0, stem.size() - data_ending.size()), "_events.", extension_of(candidate.file.path)));
  if (events == nullptr) {
    return {};
  }
  const TableStart data(candidate.file, candidate.host);
  return has_kaggle_ids(data.grid().value()) ? std::vector{*events} : std::vector<File>{};
}

void add_kaggle_events(const Opening& opening, const TableGrid& data_grid, const TableRows& data, Header& header) {
  const File& file = opening.companions.front();
  const auto mismatch = [&](std::string_view how) {
    return file_error(file.path, concat("doesn't match ", file_name(opening.file.path), ": ", how, "."),
                      ErrorCode::mismatch);
  };
  const TableStart start(file, opening.host);
  const std::optional<TableGrid>& grid = start.grid();
  if (!grid || grid->headings.size() < 2) {
    throw mismatch("it should have an id and a column of 0 and 1 for each event, under their names");
  }
  check_limit(file.path, grid->headings.size(), limits::channels);
  if (series_of(*grid) != series_of(data_grid)) {
    throw mismatch(concat("its ids are of ", series_of(*grid), ", and the data's of ", series_of(data_grid)));
  }
  const TableLayout layout = indicator_layout(*grid);
  const TableRows rows = read_rows(start.body(opening.host), layout, opening.context);
  if (rows.count != data.count) {
    throw mismatch(concat("it has ", counted(rows.count, "row"), ", and the data ", data.count));
  }
  if (const auto [own, other] = std::ranges::mismatch(rows.counters, data.counters); other != data.counters.end()) {
    throw mismatch(concat("where it has sample ", fixed(*own, 0), ", the data has ", fixed(*other, 0)));
  }
  if (std::ranges::any_of(rows.values, [](float value) { return value != 0 && value != 1; })) {
    throw mismatch("it holds values other than 0 and 1");
  }
  add_runs(rows, layout, header);
}

}  // namespace sulcus
