#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "io/arrays/array_reader.hpp"
#include "io/deap/deap.hpp"
#include "io/format.hpp"
#include "io/labels.hpp"
#include "io/limits.hpp"
#include "io/matlab/mat_file.hpp"
#include "io/numbers.hpp"
#include "io/paths.hpp"
#include "io/positions.hpp"

namespace sulcus {
namespace {

constexpr std::string_view fields =
    "EEG data srate nbchan pnts trials chanlocs labels type X Y Z theta radius event latency duration";
constexpr std::array<std::string_view, 1> data_extensions{"fdt"};

/// A file holds one struct named EEG, or that struct's fields.
MatValue read_dataset(const File& file, std::string_view names, const Host& host) {
  MatValue variables = read_mat(file, names, host);
  const auto eeg = std::ranges::find(variables.children, "EEG", &MatValue::name);
  return std::move(eeg == variables.children.end() ? variables : *eeg);
}

std::string label_of(const MatValue& value) {
  return value.number ? plain_number(*value.number, 6) : std::string(trim(value.text));
}

std::uint64_t size_in(const File& file, const MatValue& eeg, std::string_view field) {
  const double size = eeg[field].number.value_or(field == "trials" ? 1 : 0);
  if (std::isnan(size) || size < 1 || size > 0x1p32) {
    throw file_error(file.path, concat("is damaged, or holds no samples: its ", field, " is missing or 0."));
  }
  return static_cast<std::uint64_t>(size);
}

/// Channels × samples × trials, in the file itself or as float32 in its companion.
StoredArray samples_of(const Opening& opening, const MatValue& eeg) {
  const File& file = opening.file;
  const std::vector shape{size_in(file, eeg, "nbchan"), size_in(file, eeg, "pnts"), size_in(file, eeg, "trials")};
  const MatValue& data = eeg["data"];
  if (!data.array && opening.companions.empty()) {
    throw missing_companion(file, data.text.empty() ? concat(stem_of(file.path), ".fdt") : data.text);
  }
  StoredArray array =
      data.array ? *data.array
                 : StoredArray{.file = opening.companions.front(), .type = SampleType::f32, .column_major = true};
  const double stored = data.array ? array.count() : array.file.bytes->size() / 4.0;
  const bool transposed = data.array && array.shape.front() != shape.front();
  array.shape = shape;
  if (stored != array.count() || transposed) {
    throw file_error(file.path, concat("announces ", shape[0], " channels × ", shape[1], " samples × ",
                                       counted(shape[2], "trial"), ", which doesn't fit the ", fixed(stored, 0),
                                       " values in ", file_name(array.file.path), "."));
  }
  return array;
}

std::optional<Position> position_of(const MatValue& location) {
  const auto x = location["X"].number;
  const auto y = location["Y"].number;
  const auto z = location["Z"].number;
  const auto angle = location["theta"].number;
  const auto radius = location["radius"].number;
  if (x && y && z) {
    return direction_of(-*y, *x, *z);
  }
  return angle && radius ? from_eeglab_polar(*angle, *radius) : std::nullopt;
}

void add_channels(ArrayReader& reader, const MatValue& eeg, std::size_t count, double rate) {
  const std::span locations = eeg["chanlocs"].elements();
  const MatValue nowhere;
  for (std::size_t index = 0; index < count; ++index) {
    const MatValue& location = index < locations.size() ? locations[index] : nowhere;
    const std::string label = label_of(location["labels"]);
    Channel channel = describe_channel(label.empty() ? concat("Channel ", index + 1) : label, microvolts, rate);
    if (const auto type = type_in_label(location["type"].text); type && channel.type == ChannelType::eeg) {
      channel.type = *type;
    }
    channel.position = position_of(location);
    reader.add_channel(std::move(channel));
  }
  face_forward(reader.draft().channels);
}

/// Latencies count samples from 1, through all trials. A boundary's lies halfway between the samples that it parts.
void add_events(Header& header, const MatValue& eeg, double rate) {
  std::vector<double> joins;
  for (const MatValue& event : eeg["event"].elements()) {
    const double latency = event["latency"].number.value_or(NAN);
    if (!std::isfinite(latency)) {
      continue;
    }
    const std::string label = label_of(event["type"]);
    const double samples = event["duration"].number.value_or(0);
    const bool is_join = label == "boundary" || label == "-99";
    if (is_join) {
      joins.push_back(std::ceil(latency - 1) / rate);
    }
    header.events.push_back({.onset = (latency - 1) / rate,
                             .duration = !is_join && std::isfinite(samples) ? std::max(samples, 0.0) / rate : 0,
                             .label = label});
  }
  split_segments(header, std::move(joins));
}

std::unique_ptr<FileReader> open_mat(const Opening& opening) {
  const MatValue eeg = read_dataset(opening.file, fields, opening.host);
  if (!eeg["srate"].number) {
    if (!eeg["labels"].array) {
      throw file_error(opening.file.path, "holds neither an EEGLAB data set nor DEAP's data and labels.");
    }
    return open_deap(opening.file, eeg["data"].array.get(), eeg["labels"].array.get());
  }
  const double rate = checked_rate(opening.file.path, *eeg["srate"].number);
  const StoredArray array = samples_of(opening, eeg);
  auto reader = std::make_unique<ArrayReader>(array, ArrayAxes{.channel = 0, .sample = 1, .trial = 2});
  reader->draft().name = opening.file.path;
  add_channels(*reader, eeg, array.shape[0], rate);
  reader->add_segments(rate);
  add_events(reader->draft(), eeg, rate);
  carry_offsets(*reader, opening.context);
  return reader;
}

/// Only the file's content names its companion, so it is parsed this early only where there is an .fdt to pair.
std::vector<File> find_data_file(const UnknownFile& candidate) {
  if (!candidate.others.has_extension(folder_of(candidate.file.path), "fdt")) {
    return {};
  }
  const std::string stored_name = read_dataset(candidate.file, "EEG data", candidate.host)["data"].text;
  if (stored_name.empty()) {
    return {};
  }
  return {candidate.others.companion(candidate.file, stored_name, data_extensions)};
}

bool is_set(const UnknownFile& candidate) { return extension_of(candidate.file.path) == "set"; }

const bool registered =
    formats().add({.name = "eeglab", .title = "EEGLAB", .help = "EEGLAB's .set, alone or with its .fdt."},
                  {.extensions = {"set"},
                   .otherwise = "is not an EEGLAB file: it doesn't start with MATLAB's header.",
                   .companion_extensions = {"fdt"},
                   .recognises = [](const UnknownFile& file) { return starts_like_mat(file.start) && is_set(file); },
                   .companions = find_data_file,
                   .open = open_mat}) &&
    formats().add({.name = "matlab", .title = "MATLAB", .help = "DEAP's preprocessed .mat, or an EEGLAB data set."},
                  {.extensions = {"mat"},
                   .otherwise = "is not a MAT file of version 5, 7 or 7.3.",
                   .recognises = [](const UnknownFile& file) { return starts_like_mat(file.start) && !is_set(file); },
                   .open = open_mat});

}  // namespace
}  // namespace sulcus
