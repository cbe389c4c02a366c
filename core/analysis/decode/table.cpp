#include "analysis/decode/table.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "analysis/selection.hpp"
#include "data/montage.hpp"
#include "ml/feature_rows.hpp"

namespace sulcus {

bool FeatureTable::is_of_runs(int row, const std::vector<std::string>& runs) const {
  return is_among(recordings[rows[row].recording].identity.run, runs);
}

bool FeatureTable::has_one_class_per_recording() const {
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (rows[row].recording == rows[row - 1].recording && labels[row] != labels[row - 1]) {
      return false;
    }
  }
  return true;
}

Features FeatureTable::features_at(std::span<const int> chosen) const { return FeatureRows(features, chosen).copy(); }

std::vector<Channel> FeatureTable::channels_named(std::span<const std::string> names) const {
  std::vector<Channel> named;
  for (const std::string& name : names) {
    const auto own = std::ranges::find(channels, name, &Channel::name);
    named.push_back(own != channels.end() ? *own : Channel{.name = name, .position = standard_position(name)});
  }
  return named;
}

Indices FeatureTable::groups(const std::string& level) const {
  constexpr std::array levels{"subject", "session", "task"};
  const auto depth = std::ranges::find(levels, level) - levels.begin() + 1;
  std::map<std::vector<std::string>, int> numbers;
  Indices of_recording;
  for (const auto& [name, identity] : recordings) {
    // Recordings without a run's number are each a run of their own.
    std::vector key{identity.subject, identity.session, identity.task, identity.run.empty() ? name : identity.run};
    key.resize(depth);
    of_recording.push_back(numbers.emplace(key, numbers.size()).first->second);
  }
  Indices result(rows.size());
  std::ranges::transform(rows, result.begin(), [&](const Row& row) { return of_recording[row.recording]; });
  return result;
}

}  // namespace sulcus
