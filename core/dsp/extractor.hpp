#pragma once

#include <span>
#include <vector>

#include "base/context.hpp"
#include "base/registry.hpp"
#include "data/features.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// Turns each epoch into a row of features, from that epoch alone.
struct Extractor {
  Features (*extract)(const Recording& epochs, const Settings& settings, const Context& context) = nullptr;
  /// Optional: the same results for several settings at once, where they share work.
  std::vector<Features> (*extract_each)(const Recording& epochs, std::span<const Settings> settings,
                                        const Context& context) = nullptr;
  /// Whether its features mean the same at any sampling rate. If not, recordings are brought to one rate first.
  bool any_rate = false;
};

inline Registry<Extractor>& extractors() {
  static Registry<Extractor> registry("feature");
  return registry;
}

/// The features of each of `wanted`, with the work shared where it can be.
std::vector<Features> extract_features(const Recording& epochs, std::span<const Settings> wanted,
                                       const Context& context);

/// "C3 power", or a number where the columns don't go by channel.
std::string column_name(const Features& features, Index column);

}  // namespace sulcus
