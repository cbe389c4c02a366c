#pragma once

#include <string>
#include <vector>

#include "analysis/detect/targets.hpp"
#include "data/recording.hpp"

namespace sulcus::detect {

/// What goes into a model, and what comes out.
struct Layout {
  std::vector<std::string> channels;
  double rate = 0;
  std::vector<Target> targets;

  [[nodiscard]] Index channel_count() const { return std::ssize(channels); }
  [[nodiscard]] Index target_count() const { return std::ssize(targets); }
};

/// Those that the recipe's first step picks, or else the EEG channels. Throws if a step could see the future.
std::vector<Channel> chosen_channels(const Settings& recipe, const Header& header);
/// Whether a step rescales a recording by its later samples too.
bool needs_whole_recording(const Settings& recipe);

/// Where the layout's channels are in a recording. Throws if one is missing, or has another rate.
std::vector<Index> rows_for(const Layout& layout, const Header& header);
/// The layout's channels, with their offsets.
Signals samples_for(const Layout& layout, const Recording& recording);

}  // namespace sulcus::detect
