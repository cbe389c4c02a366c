#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/dataset.hpp"
#include "analysis/decode/table.hpp"

namespace sulcus {

/// One recording's epochs as features.
struct Reduction {
  Origin origin;
  Features features;
  Epochs epochs;
  std::vector<Channel> channels;
  double rate = 0;
  /// Before it was resampled to match.
  double own_rate = 0;

  [[nodiscard]] Layout layout() const;
};

/// A reduction for each of `features`, which are all of one type; none if the file is unreadable. Throws if the
/// recording lacks a channel of `layout`.
std::vector<std::shared_ptr<const Reduction>> reduce(Dataset& data, const Source& source,
                                                     std::span<const Settings> steps,
                                                     std::span<const Settings> features,
                                                     const std::optional<Layout>& layout);

/// Its trials' class is its subject.
std::shared_ptr<const Reduction> reduce(const PublishedFeatures& published);

/// Whether a published matrix holds the level and the duration that a variant asks for.
bool serves(const PublishedFeatures& published, const Settings& variant);

}  // namespace sulcus
