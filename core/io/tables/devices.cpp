#include "io/tables/devices.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/labels.hpp"
#include "io/numbers.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

constexpr double kaggle_rate = 500;

/// What follows the first of the comma-separated `keys` that is a whole word in `text`, from its value on.
std::optional<std::string_view> value_after(std::string_view text, std::string_view keys) {
  while (!keys.empty()) {
    const std::string_view key = take_until(keys, ',');
    for (auto at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
      std::string_view rest = text.substr(at + key.size());
      if ((at == 0 || !is_letter(text[at - 1])) && !rest.empty() && !is_letter(rest[0])) {
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t:=,;|\""), rest.size()));
        return take_line(rest);
      }
    }
  }
  return std::nullopt;
}

std::string_view first_word(std::string_view text) { return text.substr(0, text.find_first_of(" \t,;|\"")); }

/// "250.0 Hz", "(Hz): 250", "1 kHz", or Emotiv's "eeg_128;mot_32".
std::optional<double> rate_in(std::string_view titles, char separator) {
  const auto value =
      value_after(titles,
                  "sampling rate,sample rate,sampling frequency,sample frequency,samplingrate,samplerate,"
                  "sampling_rate,sample_rate,samplingfrequency,sampling:,srate,sfreq,fs");
  constexpr std::size_t longest_lead = 8;
  const std::size_t start = value ? value->find_first_of("0123456789") : std::string_view::npos;
  if (start > longest_lead) {
    return std::nullopt;
  }
  const std::size_t end =
      std::min(value->find_first_not_of(separator == ',' ? "0123456789." : "0123456789.,", start), value->size());
  const auto rate = parse_number(value->substr(start, end - start));
  const bool in_kilohertz =
      trim(value->substr(end)).starts_with("khz") || value->substr(0, start).find("khz") != std::string_view::npos;
  return rate > 0 ? std::optional(*rate * (in_kilohertz ? 1000 : 1)) : std::nullopt;
}

bool has_heading(const std::vector<Heading>& headings, std::string_view names) {
  return std::ranges::any_of(headings, [&](const Heading& heading) { return is_one_of(heading.name, names); });
}

/// Older files name no columns: a counter, 4, 8 or 16 of EEG, three of acceleration, and perhaps more.
std::vector<Heading> openbci_headings(std::string_view titles, const TableGrid& grid) {
  const auto values = std::ranges::count(grid.numeric, true) - 4;
  const auto stated = parse_integer(first_word(value_after(titles, "number of channels").value_or("")));
  const std::int64_t channels = stated.value_or(values >= 16 ? 16 : (values >= 8 ? 8 : 4));
  std::vector<Heading> headings{{.name = "Sample Index"}};
  for (std::int64_t column = 0; column + 1 < std::ssize(grid.rows.front()); ++column) {
    const bool is_aux = column < channels + 3;
    headings.push_back({.name = column < channels ? concat("EXG Channel ", column)
                                                  : (is_aux ? concat("Aux Channel ", column - channels) : "Not Used")});
  }
  return headings;
}

/// Emotiv's older files list them in the title: "labels:COUNTER INTERPOLATED AF3 …,".
std::vector<Heading> emotiv_headings(std::string_view titles) {
  std::string_view labels = titles.substr(lower(titles).find("labels:") + 7);
  std::vector<Heading> headings;
  for (const std::string_view label : CellScanner(labels.substr(0, labels.find_first_of(",;\t\"")), ' ').take_row()) {
    headings.push_back({.name = std::string(label)});
  }
  return headings;
}

/// Returns whether any heading had it.
bool remove_prefix(std::vector<Heading>& headings, std::string_view prefix) {
  bool found = false;
  for (Heading& heading : headings) {
    if (lower(heading.name).starts_with(prefix)) {
      heading.name.erase(0, prefix.size());
      found = true;
    }
  }
  return found;
}

}  // namespace

bool has_kaggle_ids(const TableGrid& grid) {
  const std::string id = lower(grid.rows.front().front());
  return id.starts_with("subj") && id.find("_series") != std::string::npos;
}

TableFacts facts_of(const TableGrid& grid) {
  const std::string titles = lower(grid.preamble);
  TableFacts facts{.headings = grid.headings, .rate = rate_in(titles, grid.separator)};
  const bool openbci = titles.find("openbci") != std::string::npos || has_heading(facts.headings, "exg channel 0");
  const bool old_emotiv = titles.find("labels:") != std::string::npos && titles.find("sampling:") != std::string::npos;
  if (facts.headings.empty() && (openbci || old_emotiv)) {
    facts.headings = openbci ? openbci_headings(titles, grid) : emotiv_headings(grid.preamble);
  }
  const bool emotiv =
      old_emotiv || (has_heading(facts.headings, "eeg.counter") && remove_prefix(facts.headings, "eeg."));
  const bool muse = has_heading(facts.headings, "raw_tp9")
                        ? remove_prefix(facts.headings, "raw_")
                        : has_heading(facts.headings, "right aux") && has_heading(facts.headings, "tp9");
  if (has_kaggle_ids(grid)) {
    facts.rate = kaggle_rate;
  }
  const std::string_view unit = first_word(value_after(titles, "units,unit").value_or(""));
  if (microvolts_in(unit)) {
    facts.unit = unit;
  } else if (openbci || emotiv || muse || has_kaggle_ids(grid)) {
    facts.unit = microvolts;
  }
  return facts;
}

}  // namespace sulcus
