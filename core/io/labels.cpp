#include "io/labels.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"
#include "data/montage.hpp"

namespace sulcus {
namespace {

/// Micro comes as the micro sign, as Greek mu in either case, as a stray letter (no other prefix is outside ASCII), and
/// as UTF-8 in EDF's Latin-1 header.
constexpr std::array voltages = std::to_array<std::pair<std::string_view, double>>({
    {"uv", 1},
    {"µv", 1},
    {"μv", 1},
    {"Μv", 1},
    {"\uFFFDv", 1},
    {"Âµv", 1},
    {"Î¼v", 1},
    {"microvolt", 1},
    {"microvolts", 1},
    {"mv", 1e3},
    {"millivolt", 1e3},
    {"millivolts", 1e3},
    {"v", 1e6},
    {"volt", 1e6},
    {"volts", 1e6},
    {"nv", 1e-3},
});

struct TypeWords {
  ChannelType type;
  /// What a label may start with, in lower case.
  std::string_view starts;
};

constexpr std::array type_words = std::to_array<TypeWords>({
    {ChannelType::eog, "eog,heog,veog,leog,reog,loc,roc"},
    {ChannelType::ecg, "ecg,ekg"},
    {ChannelType::emg, "emg,zemg,temg,chin"},
    {ChannelType::stim, "status,trig,dig dtrig,stim,sti ,marker"},
    {ChannelType::eeg, "eeg,exg channel"},
    {ChannelType::misc,
     "misc,exg,erg,aux,resp,temp,gsr,eda,plet,ppg,pulse,spo2,sao2,acc,gyro,mag,counter,interpolated,raw_cq,cq,eq,"
     "battery,"
     "time,sync,event,photic,analog,digital,audio,light,airflow,snor,thor,abdo,pupil,eyegaze,right aux"},
});

}  // namespace

std::optional<double> microvolts_in(std::string_view unit) {
  const std::string spelled = lower(trim(unit));
  const auto found = std::ranges::find(voltages, spelled, [](const auto& voltage) { return voltage.first; });
  return found == voltages.end() ? std::nullopt : std::optional(found->second);
}

std::optional<ChannelType> type_in_label(std::string_view label) {
  static const auto types_by_start = [] {
    std::vector<std::pair<std::string, ChannelType>> starts;
    for (const auto& [type, words] : type_words) {
      for (std::string& start : split(words, ',')) {
        starts.emplace_back(std::move(start), type);
      }
    }
    return starts;
  }();
  const std::string spelled = lower(trim(label));
  // Clinical systems write "EEG EKG1-REF" and "POL EOG".
  for (const std::string_view part : {"eog", "ecg", "ekg", "emg"}) {
    if (!spelled.starts_with(part) && spelled.find(part) != std::string::npos) {
      return type_in_label(part);
    }
  }
  const auto found =
      std::ranges::find_if(types_by_start, [&](const auto& start) { return spelled.starts_with(start.first); });
  return found == types_by_start.end() ? std::nullopt : std::optional(found->second);
}

Channel describe_channel(std::string_view label, std::string_view unit, double rate) {
  const bool is_voltage = microvolts_in(unit).has_value();
  const bool is_eeg = !trim(label).empty() && trim(label) != "-" && (is_voltage || electrode_name(label));
  return {.name = std::string(trim(label)),
          .type = type_in_label(label).value_or(is_eeg ? ChannelType::eeg : ChannelType::misc),
          .unit = std::string(is_voltage ? microvolts : trim(unit)),
          .rate = rate};
}

bool is_numbered_cap(const std::vector<Channel>& channels) {
  return std::ranges::any_of(channels, [](const Channel& channel) { return channel.name == "A3"; });
}

void name_electrodes(std::vector<Channel>& channels) {
  const bool standard = !is_numbered_cap(channels);
  std::unordered_map<std::string, int> uses;
  for (std::size_t index = 0; index < channels.size(); ++index) {
    Channel& channel = channels[index];
    const auto electrode = standard && channel.type == ChannelType::eeg ? electrode_name(channel.name) : std::nullopt;
    if (electrode && !uses.contains(lower(*electrode))) {
      channel.name = *electrode;
      if (!channel.position) {
        channel.position = standard_position(*electrode);
      }
    }
    const std::string name = channel.name.empty() ? concat("Channel ", index + 1) : channel.name;
    channel.name = name;
    while (uses.contains(lower(channel.name))) {
      channel.name = concat(name, " (", ++uses[lower(name)], ")");
    }
    uses[lower(channel.name)] = 1;
  }
}

}  // namespace sulcus
