#include "io/deap/published.hpp"

#include <cmath>

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/deap/deap.hpp"
#include "io/deap/pickle.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/paths.hpp"

namespace sulcus {
namespace {

using Kind = PickleValue::Kind;

constexpr int deepest_level = 12;

Error malformed(const File& file) {
  return file_error(file.path,
                    "is not a feature matrix: a list of trials, each a list of equally many finite numbers.");
}

/// DEAP's matrices cover all 40 channels, of which the first 32 are EEG. Those of 14 are from an Emotiv headset.
std::vector<std::string> channels_for(std::size_t count) {
  if (count == 40 || count == 32) {
    return deap_electrodes();
  }
  if (count == 14) {
    return split("AF3 F7 F3 FC5 T7 P7 O1 O2 P8 T8 FC6 F4 F8 AF4", ' ');
  }
  std::vector<std::string> names;
  for (std::size_t channel = 1; channel <= count; ++channel) {
    names.push_back(concat("Channel ", channel));
  }
  return names;
}

Columns columns_for(const File& file, std::size_t width, int level) {
  if (width % (level + 1) != 0) {
    throw file_error(file.path, concat("has ", width, " features for each trial, but level ", level, " gives ",
                                       level + 1, " for each channel."));
  }
  check_limit(file.path, width / (level + 1.0), limits::channels);
  Columns columns{.channels = channels_for(width / (level + 1)), .parts = {concat("A", level)}};
  for (int detail = 1; detail <= level; ++detail) {
    columns.parts.push_back(concat("D", detail));
  }
  return columns;
}

Features load_features(const File& file, int level) {
  const Pickle pickle(file);
  const std::vector<PickleValue*>& trials = pickle.root().items;
  if (pickle.root().kind != Kind::sequence || trials.empty() || trials.front()->items.empty()) {
    throw malformed(file);
  }
  const std::size_t width = trials.front()->items.size();
  check_limit(file.path, static_cast<double>(trials.size()) * width, limits::values);
  Features features{.columns = columns_for(file, width, level)};
  features.values.resize(std::ssize(trials), std::ssize(features.columns.channels) * (level + 1));
  for (Index row = 0; row < features.values.rows(); ++row) {
    if (trials[row]->kind != Kind::sequence || trials[row]->items.size() != width) {
      throw malformed(file);
    }
    for (Index column = 0; column < features.values.cols(); ++column) {
      const PickleValue& value = *trials[row]->items[column];
      if (value.kind != Kind::number || std::isinf(value.number)) {
        throw malformed(file);
      }
      // A flat channel's shares are 0 / 0.
      features.values(row, column) = std::isnan(value.number) ? 0 : value.number;
    }
  }
  return features;
}

}  // namespace

bool is_feature_matrix(const File& file) {
  // SPSS's files have the same ending.
  return extension_of(file.path) == "sav" && read_start(file, 3) != "$FL";
}

PublishedFeatures published_features(const File& file) {
  const std::vector<std::string> parts = split(lower(file.path), '/');
  const std::size_t count = parts.size();
  const auto level = count >= 3 && parts[count - 3].starts_with("lvl_") ? parse_integer(parts[count - 3].substr(4)) : 0;
  if (level < 1 || level > deepest_level || parse_number(parts[count - 2]) <= 0) {
    throw file_error(
        file.path,
        "must lie in folders that give its level and duration, such as lvl_3/0.25/. Add the folder that holds those.");
  }
  return {.file = file,
          .level = static_cast<int>(*level),
          .duration = *parse_number(parts[count - 2]),
          .load = [file, level] { return load_features(file, static_cast<int>(*level)); }};
}

}  // namespace sulcus
