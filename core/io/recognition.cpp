#include "io/recognition.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/labels.hpp"
#include "io/meanings.hpp"
#include "io/paths.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

constexpr std::size_t probe_bytes = 4096;

constexpr std::array unread_formats = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"fif", "MNE's FIF"},
    {"gdf", "GDF"},
    {"xdf", "XDF"},
    {"cnt", "Neuroscan's or ANT's CNT"},
    {"nwb", "NWB"},
});

void refuse_by_extension(const File& file, const FileSet& others) {
  const std::string extension = extension_of(file.path);
  const auto is_among = [&](const std::vector<std::string>& all) {
    return std::ranges::find(all, extension) != all.end();
  };
  for (const Spec& spec : formats().specs()) {
    const Format& format = formats()[spec.name];
    if (is_among(format.extensions)) {
      throw file_error(file.path, file.bytes->size() == 0 ? "is empty." : format.otherwise);
    }
    if (is_among(format.companion_extensions)) {
      const std::string leader = concat(without_extension(file.path), ".", format.extensions.front());
      if (others.find(leader) == nullptr) {
        throw missing_companion(file, file_name(leader));
      }
    }
  }
  for (const auto& [ending, name] : unread_formats) {
    if (extension == ending) {
      throw file_error(
          file.path,
          concat("is in ", name, " format, which Sulcus doesn't read. Export it as EDF, BrainVision or EEGLAB."));
    }
  }
}

void warn_of_unknown_units(Header& header) {
  std::vector<std::string> names;
  for (const Channel& channel : header.channels) {
    if (channel.type == ChannelType::eeg && channel.unit != microvolts) {
      names.push_back(channel.name);
    }
  }
  if (!names.empty()) {
    header.warnings.push_back(
        concat("The unit of ", listed(names), " is no known voltage, so the values are as stored."));
  }
}

void warn_of_stray_bytes(Header& header, const Host& host) {
  std::string names;
  for (const Channel& channel : header.channels) {
    names.append("\n").append(channel.name);
  }
  for (const Event& event : header.events) {
    if (std::ranges::any_of(event.label, [](unsigned char byte) { return byte > 0x7F; })) {
      names.append("\n").append(event.label);
    }
  }
  const std::string text = host.decode(bytes_of(names), "utf-8");
  if (const std::size_t at = text.find(stray_letter); at != std::string::npos) {
    std::string_view rest = std::string_view(text).substr(text.rfind('\n', at) + 1);
    header.warnings.push_back(
        concat("Names such as ", in_quotes(take_line(rest)), " have lost letters, since they are not saved as UTF-8."));
  }
}

void complete(Header& header, const std::string& path, const Identity& identity) {
  header.name = file_name(path);
  header.path = path;
  header.identity = identity;
  header.simulated = header.simulated || lower(path).find("simulated") != std::string::npos;
  name_electrodes(header.channels);
  warn_of_unknown_units(header);
  std::ranges::stable_sort(header.events, {}, &Event::onset);
  explain_events(header);
}

}  // namespace

std::vector<File> Recognised::files() const {
  std::vector<File> all{file};
  std::ranges::copy(companions, std::back_inserter(all));
  std::ranges::copy(side_files.all(), std::back_inserter(all));
  return all;
}

std::optional<Recognised> recognise(const File& file, const FileSet& others, const FileAnswers& answers,
                                    const Host& host) {
  const std::string start = read_start(file, probe_bytes);
  const UnknownFile candidate{.file = file, .start = start, .others = others, .answers = answers, .host = host};
  for (const Spec& spec : formats().specs()) {
    if (const Format& format = formats()[spec.name]; format.recognises(candidate)) {
      return Recognised{.file = file,
                        .format = spec.name,
                        .companions = format.companions != nullptr ? format.companions(candidate) : std::vector<File>(),
                        .side_files = find_side_files(candidate),
                        .answers = answers};
    }
  }
  refuse_by_extension(file, others);
  return std::nullopt;
}

Source source_of(Recognised recognised, const Identity& identity, const Host& host) {
  const auto recording = std::make_shared<const Recognised>(std::move(recognised));
  const Format& format = formats()[recording->format];
  const auto opening = [recording, &host](const Context& context) {
    return Opening{.file = recording->file,
                   .companions = recording->companions,
                   .answers = recording->answers,
                   .host = host,
                   .context = context};
  };
  const auto finish = [recording, opening, identity, &format, &host](FileReader& reader, const Context& context) {
    reader.settle();
    Header& header = reader.draft();
    header.name = recording->file.path;
    apply_side_files(recording->side_files, opening(context), header);
    if (format.after_side_files != nullptr) {
      format.after_side_files(header);
    }
    complete(header, recording->file.path, identity);
    warn_of_stray_bytes(header, host);
  };
  return {.files = recording->files(),
          .format = recording->format,
          .identity = identity,
          .begin = [opening, &format](const Context& context) { return format.open(opening(context)); },
          .finish = finish};
}

}  // namespace sulcus
