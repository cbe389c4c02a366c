#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "io/arrays/array_reader.hpp"
#include "io/brainvision/ascii_data.hpp"
#include "io/brainvision/ini_file.hpp"
#include "io/bytes.hpp"
#include "io/format.hpp"
#include "io/labels.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/paths.hpp"
#include "io/positions.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

constexpr std::string_view common = "common infos";
constexpr std::array<std::string_view, 3> data_extensions{"eeg", "dat", "seg"};
constexpr std::array<std::string_view, 1> marker_extensions{"vmrk"};

constexpr std::array binary_formats = std::to_array<std::pair<std::string_view, SampleType>>({
    {"int_16", SampleType::i16},
    {"uint_16", SampleType::u16},
    {"int_32", SampleType::i32},
    {"ieee_float_32", SampleType::f32},
});

double required_number(const File& file, const IniFile& ini, std::string_view key) {
  const auto number = parse_number(ini.text(common, lower(key)));
  if (!(number > 0)) {
    throw file_error(file.path, concat("gives no ", key, " under [Common Infos]."));
  }
  return *number;
}

/// Whether an entry is `second`. If it is missing it is `first`, and anything else is refused.
bool is_second(const File& file, const IniFile& ini, std::string_view section, std::string_view key,
               std::string_view first, std::string_view second = {}) {
  const std::string value = ini.text(section, lower(key));
  if (!value.empty() && !equal_ignoring_case(value, first) && !equal_ignoring_case(value, second)) {
    throw file_error(file.path, concat("has ", key, "=", value, ", which Sulcus doesn't read."));
  }
  return !value.empty() && equal_ignoring_case(value, second);
}

StoredArray binary_data(const Opening& opening, const IniFile& ini, std::uint64_t channels, bool vectorized,
                        std::vector<std::string>& warnings) {
  const File& data = opening.companions.front();
  const std::string name = ini.text("binary infos", "binaryformat");
  const auto format = std::ranges::find(binary_formats, lower(name), [](const auto& entry) { return entry.first; });
  if (format == binary_formats.end()) {
    throw file_error(opening.file.path,
                     concat("has the BinaryFormat ", in_quotes(name), ", which Sulcus doesn't read."));
  }
  is_second(opening.file, ini, "binary infos", "UseBigEndianOrder", "NO");
  for (const std::string_view key : {"DataOffset", "SegmentHeaderSize", "TrailerSize"}) {
    is_second(opening.file, ini, "binary infos", key, "0");
  }
  const std::uint64_t frame = channels * size_of(format->second);
  const std::uint64_t held = data.bytes->size() / frame;
  const std::uint64_t stated = std::max<std::int64_t>(parse_integer(ini.text(common, "datapoints")).value_or(0), 0);
  if (data.bytes->size() % frame != 0 || (stated > 0 && stated != held)) {
    if (vectorized) {
      throw file_error(data.path,
                       "doesn't have the size that its header announces, so its channels can't be told apart.");
    }
    warnings.push_back(
        concat(file_name(data.path), " doesn't have the announced size. Its ", held, " whole samples were read."));
  }
  return {.file = data, .type = format->second, .shape = {channels, held}, .column_major = !vectorized};
}

StoredArray data_of(const Opening& opening, const IniFile& ini, std::vector<std::string>& warnings) {
  const File& file = opening.file;
  const double count = required_number(file, ini, "NumberOfChannels");
  check_limit(file.path, count, limits::channels);
  const auto channels = static_cast<std::uint64_t>(std::ceil(count));
  is_second(file, ini, common, "DataType", "TIMEDOMAIN");
  const bool vectorized = is_second(file, ini, common, "DataOrientation", "MULTIPLEXED", "VECTORIZED");
  if (!is_second(file, ini, common, "DataFormat", "BINARY", "ASCII")) {
    return binary_data(opening, ini, channels, vectorized, warnings);
  }
  return read_ascii_data(opening.companions.front(),
                         {.channels = channels,
                          .vectorized = vectorized,
                          .skip_lines = parse_integer(ini.text("ascii infos", "skiplines")).value_or(0),
                          .skip_columns = parse_integer(ini.text("ascii infos", "skipcolumns")).value_or(0),
                          .decimal_comma = ini.text("ascii infos", "decimalsymbol") == ","},
                         opening.host);
}

/// A radius of 0 marks an unknown position.
std::optional<Position> position_of(std::string_view entry) {
  const std::vector<std::string> fields = entry_fields(entry, 3);
  const auto theta = parse_number(fields[1]);
  const auto phi = parse_number(fields[2]);
  return parse_number(fields[0]) > 0 && theta && phi ? from_spherical(*theta, *phi) : std::nullopt;
}

/// An entry is a name, a reference, a resolution and a unit.
void add_channel(ArrayReader& reader, const File& file, const IniFile& ini, double rate) {
  const std::string key = concat("ch", reader.header().channels.size() + 1);
  const std::vector<std::string> fields = entry_fields(ini.text("channel infos", key), 4);
  const auto resolution = fields[2].empty() ? 1 : parse_number(fields[2]);
  // A decimal comma in the resolution would push its decimals into the unit's place.
  if (ini.text("channel infos", key).empty() || !resolution || parse_number(fields[3])) {
    throw file_error(file.path, concat("has no readable entry for channel ", key.substr(2), " under [Channel Infos]."));
  }
  const std::string_view unit = fields[3].empty() ? microvolts : fields[3];
  Channel channel = describe_channel(fields[0], unit, rate);
  channel.position = position_of(ini.text("coordinates", key));
  reader.add_channel(std::move(channel), {.gain = *resolution * microvolts_in(unit).value_or(1)});
}

/// An entry is a type, a description, a position that counts from 1, and a length.
void add_markers(Header& header, const IniFile& markers, double rate) {
  std::vector<double> joins;
  std::size_t left_out = 0;
  for (const std::string& entry : markers.values("marker infos")) {
    const std::vector<std::string> fields = entry_fields(entry, 4);
    const double onset = (std::max(parse_number(fields[2]).value_or(HUGE_VAL), 1.0) - 1) / rate;
    if (onset > header.segments.front().duration) {
      ++left_out;
    } else if (equal_ignoring_case(fields[0], "New Segment")) {
      joins.push_back(onset);
    } else {
      header.events.push_back({.onset = onset,
                               .duration = std::max(parse_number(fields[3]).value_or(0), 0.0) / rate,
                               .label = concat(fields[0], "/", fields[1]),
                               .meaning = fields[1]});
    }
  }
  if (left_out > 0) {
    header.warnings.push_back(
        concat("Left out ", counted(left_out, "marker"), " with no position within the recording."));
  }
  split_segments(header, std::move(joins));
}

std::unique_ptr<FileReader> open_brainvision(const Opening& opening) {
  const IniFile ini(opening.file, opening.host);
  const double rate = checked_rate(opening.file.path, 1e6 / required_number(opening.file, ini, "SamplingInterval"));
  Header header{.name = opening.file.path};
  const StoredArray array = data_of(opening, ini, header.warnings);
  auto reader = std::make_unique<ArrayReader>(array, ArrayAxes{});
  reader->draft() = std::move(header);
  while (reader->header().channels.size() < array.shape[0]) {
    add_channel(*reader, opening.file, ini, rate);
  }
  reader->add_segments(rate);
  if (opening.companions.size() > 1) {
    add_markers(reader->draft(), IniFile(opening.companions[1], opening.host), rate);
    if (opening.companions[1].bytes->size() == 0) {
      reader->draft().warnings.push_back(
          concat(file_name(opening.companions[1].path), " is empty, so there are no events."));
    }
  }
  carry_offsets(*reader, opening.context);
  return reader;
}

bool is_header(const UnknownFile& candidate) {
  const std::string extension = extension_of(candidate.file.path);
  if (extension != "vhdr" && (extension == "vmrk" || !candidate.start.starts_with("Brain"))) {
    return false;
  }
  const std::string start = lower(without_hard_spaces(candidate.host.decode(bytes_of(candidate.start), "utf-8")));
  return start.find("[common infos]") != std::string::npos && start.find("[marker infos]") == std::string::npos;
}

std::vector<File> find_companions(const UnknownFile& candidate) {
  const IniFile ini(candidate.file, candidate.host);
  std::vector<File> files{candidate.others.companion(candidate.file, ini.text(common, "datafile"), data_extensions)};
  const std::string markers = ini.text(common, "markerfile");
  if (!markers.empty() || candidate.others.find(concat(without_extension(candidate.file.path), ".vmrk")) != nullptr) {
    files.push_back(candidate.others.companion(candidate.file, markers, marker_extensions));
  }
  return files;
}

const bool registered =
    formats().add({.name = "brainvision", .title = "BrainVision", .help = "A .vhdr with its data and markers."},
                  {.extensions = {"vhdr"},
                   .otherwise = "is not a BrainVision header: it has no [Common Infos].",
                   .companion_extensions = {"eeg", "vmrk"},
                   .recognises = is_header,
                   .companions = find_companions,
                   .open = open_brainvision});

}  // namespace
}  // namespace sulcus
