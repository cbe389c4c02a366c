#include "io/side_files/side_files.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/paths.hpp"

namespace sulcus {
namespace {

/// A side file applies if the recording's name has all of its entities, such as "task-rest".
bool applies_to(const File& side, const std::vector<std::string>& entities) {
  std::vector<std::string> own = split(stem_of(side.path), '_');
  own.pop_back();
  return std::ranges::all_of(own, [&](const std::string& entity) {
    return entity.starts_with("space-") || std::ranges::find(entities, entity) != entities.end();
  });
}

/// BIDS's inheritance: the nearest folder goes first, and in it the most specific name.
const File* find_in_bids(const UnknownFile& candidate, std::string_view ending) {
  const std::vector<std::string> entities = split(stem_of(candidate.file.path), '_');
  if (entities.size() < 2 || !entities.front().starts_with("sub-")) {
    return nullptr;
  }
  for (std::string_view folder = folder_of(candidate.file.path);;
       folder = folder_of(folder.substr(0, folder.size() - 1))) {
    const File* best = nullptr;
    for (const std::string& start : {entities.front() + "_", std::string("task-")}) {
      for (const File* file : candidate.others.starting_with(folder, start)) {
        if (lower(file->path).ends_with(ending) && applies_to(*file, entities) &&
            (best == nullptr || file->path.size() > best->path.size())) {
          best = file;
        }
      }
    }
    if (best != nullptr || folder.empty()) {
      return best;
    }
  }
}

const File* find_namesake(const UnknownFile& candidate, std::string_view endings) {
  for (const std::string& ending : split(endings, ' ')) {
    if (const File* file = candidate.others.find(concat(without_extension(candidate.file.path), ending))) {
      return file;
    }
  }
  return nullptr;
}

/// In Sleep-EDF, SC4001E0-PSG.edf goes with SC4001EC-Hypnogram.edf: the last letter of the name is the scorer's.
const File* find_hypnogram(const UnknownFile& candidate) {
  const std::string name = lower(file_name(candidate.file.path));
  const std::size_t end = name.rfind("-psg.edf");
  if (end == std::string::npos || end < 2) {
    return nullptr;
  }
  std::vector<const File*> files =
      candidate.others.starting_with(folder_of(candidate.file.path), name.substr(0, end - 1));
  std::erase_if(files, [&](const File* file) { return lower(file_name(file->path)).find("-hypnogram.edf") != end; });
  return files.size() == 1 ? files.front() : nullptr;
}

const File* find_answer(const UnknownFile& candidate, const std::string& name) {
  const File* const file = name.empty() ? nullptr : candidate.others.find_named(name, candidate.file);
  if (!name.empty() && file == nullptr) {
    throw missing_companion(candidate.file, name);
  }
  return file;
}

std::optional<File> first_of(const UnknownFile& candidate, std::initializer_list<const File*> files) {
  const auto* const found = std::ranges::find_if(
      files, [&](const File* file) { return file != nullptr && file->path != candidate.file.path; });
  return found == files.end() ? std::nullopt : std::optional(**found);
}

}  // namespace

std::vector<File> SideFiles::all() const {
  std::vector<File> files;
  for (const auto& file : {events, channels, positions, coordinate_system}) {
    if (file) {
      files.push_back(*file);
    }
  }
  return files;
}

SideFiles find_side_files(const UnknownFile& candidate) {
  return {
      .events =
          first_of(candidate, {find_answer(candidate, candidate.answers.events), find_in_bids(candidate, "_events.tsv"),
                               find_namesake(candidate, "_events.tsv _events.csv _events.txt .events.tsv .events.csv"),
                               find_hypnogram(candidate)}),
      .channels = first_of(candidate, {find_in_bids(candidate, "_channels.tsv")}),
      .positions = first_of(
          candidate, {find_answer(candidate, candidate.answers.positions), find_in_bids(candidate, "_electrodes.tsv"),
                      find_namesake(candidate, ".locs .loc .sfp _electrodes.tsv")}),
      .coordinate_system = first_of(candidate, {find_in_bids(candidate, "_coordsystem.json")}),
  };
}

void apply_side_files(const SideFiles& files, const Opening& opening, Header& header) {
  if (files.events) {
    replace_events(*files.events, opening, header);
  }
  if (files.channels) {
    apply_channel_table(*files.channels, opening.host, header);
  }
  if (files.positions) {
    apply_positions(*files.positions, files.coordinate_system, opening.host, header);
  }
}

}  // namespace sulcus
