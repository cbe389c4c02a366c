#include "io/deap/deap.hpp"

#include <array>
#include <cmath>

#include "base/text.hpp"
#include "io/arrays/array_reader.hpp"
#include "io/deap/pickle.hpp"
#include "io/format.hpp"
#include "io/paths.hpp"

namespace sulcus {
namespace {

constexpr double rate = 128;
constexpr double baseline = 3;
constexpr std::array rating_names{"valence", "arousal", "dominance", "liking"};

std::vector<Channel> deap_channels() {
  std::vector<Channel> channels;
  for (std::string& name : deap_electrodes()) {
    channels.push_back({.name = std::move(name), .rate = rate});
  }
  for (const char* name : {"hEOG", "vEOG"}) {
    channels.push_back({.name = name, .type = ChannelType::eog, .rate = rate});
  }
  for (const char* name : {"zEMG", "tEMG"}) {
    channels.push_back({.name = name, .type = ChannelType::emg, .rate = rate});
  }
  for (const char* name : {"GSR", "Respiration", "Plethysmograph", "Temperature"}) {
    channels.push_back({.name = name, .type = ChannelType::misc, .unit = "", .rate = rate});
  }
  return channels;
}

void describe_trials(const StoredArray& labels, std::vector<Segment>& trials) {
  const std::vector<double> ratings = labels.load();
  for (std::size_t trial = 0; trial < trials.size(); ++trial) {
    trials[trial].lead_in = trials[trial].duration > baseline ? baseline : 0;
    for (std::size_t scale = 0; scale < rating_names.size(); ++scale) {
      const double rating = ratings[(trial * labels.stride(0)) + (scale * labels.stride(1))];
      if (std::isfinite(rating)) {
        trials[trial].ratings[rating_names.at(scale)] = rating;
      }
    }
  }
}

std::unique_ptr<FileReader> open_pickle(const Opening& opening) {
  const Pickle pickle(opening.file);
  const auto array = [&](std::string_view key) {
    const PickleValue* const value = pickle.root().find(key);
    return value != nullptr && value->kind == PickleValue::Kind::array ? value->stored.get() : nullptr;
  };
  return open_deap(opening.file, array("data"), array("labels"));
}

/// A pickle that starts with a global is of an older protocol. Opening it says which global.
bool is_deap_pickle(const UnknownFile& candidate) {
  return extension_of(candidate.file.path) == "dat"
             ? starts_like_pickle(candidate.start) || candidate.start.starts_with('c')
             : starts_like_pickle(candidate.start) && candidate.start.find("numpy") != std::string_view::npos &&
                   (candidate.start.find("labels") != std::string_view::npos ||
                    candidate.start.find("data") != std::string_view::npos);
}

const bool registered = formats().add(
    {.name = "deap", .title = "DEAP", .help = "DEAP's preprocessed Python files."},
    {.extensions = {"dat"},
     .otherwise =
         "is not one of DEAP's pickles. If it holds BrainVision or EEGLAB data, add its .vhdr or .set file too.",
     .recognises = is_deap_pickle,
     .open = open_pickle});

}  // namespace

std::vector<std::string> deap_electrodes() {
  return split(
      "Fp1 AF3 F3 F7 FC5 FC1 C3 T7 CP5 CP1 P3 P7 PO3 O1 Oz Pz Fp2 AF4 Fz F4 F8 FC6 FC2 Cz C4 T8 CP6 CP2 P4 P8 PO4 O2",
      ' ');
}

std::unique_ptr<FileReader> open_deap(const File& file, const StoredArray* data, const StoredArray* labels) {
  if (data == nullptr || labels == nullptr) {
    throw file_error(file.path, R"(lacks the arrays "data" and "labels" that DEAP's files have.)");
  }
  std::vector<Channel> channels = deap_channels();
  const bool has_channels =
      data->shape.size() == 3 && (data->shape[1] == channels.size() || data->shape[1] == deap_electrodes().size());
  if (!has_channels || labels->shape != std::vector<std::uint64_t>{data->shape[0], rating_names.size()}) {
    throw file_error(file.path,
                     "is not laid out like DEAP: trials × 40 channels × samples, with 4 ratings for each trial.");
  }
  auto reader = std::make_unique<ArrayReader>(*data, ArrayAxes{.channel = 1, .sample = 2, .trial = 0});
  for (Channel& channel : std::span(channels).first(data->shape[1])) {
    reader->add_channel(std::move(channel));
  }
  reader->add_segments(rate);
  describe_trials(*labels, reader->draft().segments);
  return reader;
}

}  // namespace sulcus
